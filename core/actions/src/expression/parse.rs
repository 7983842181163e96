//! Reads an expression with zizmor's parser, and refuses what GitHub would refuse beyond it.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use fanout_syntax::{Checked, Code, Diagnostic, Span, Vocabulary, excerpt, listed, thousands};
use github_actions_expressions::call::{Error as CallError, Function};
use github_actions_expressions::literal::Literal;
use github_actions_expressions::op::BinOp;
use github_actions_expressions::{Error, Expr, SpannedExpr};

use super::{Allowed, Expression, Term, is_status};
use crate::datum::Datum;
use crate::limits::{EXPRESSION_DEPTH, EXPRESSION_LENGTH, OPERATORS, at_most};

const FUNCTIONS: &str = "contains startsWith endsWith format join toJSON fromJSON case success failure always cancelled";

impl Expression {
    /// `place` finds a range of the text in its file.
    pub(crate) fn parse(
        text: &str,
        allowed: Allowed,
        place: &dyn Fn(Range<usize>) -> Span,
    ) -> Checked<Self> {
        let mut reader = TermReader {
            text,
            allowed,
            place,
            contexts: Vec::new(),
            functions: Vec::new(),
        };
        reader.check_size()?;
        let parsable = with_status_calls_disguised(text);
        let tree = Expr::parse(&parsable).map_err(|error| reader.refusal(&error))?;
        let root = reader.term(&tree, 1)?;
        let clauses = match root {
            Term::And(_) if allowed.status => operands(&tree, &BinOp::And),
            _ => Vec::new(),
        };
        let written = |clause: &SpannedExpr| {
            one_line(&text[clause.origin.span.start..clause.origin.span.end])
        };
        Ok(Self {
            clauses: clauses.into_iter().map(written).collect(),
            text: one_line(text),
            span: place(0..text.len()),
            root,
            contexts: reader.contexts,
            functions: reader.functions,
        })
    }
}

fn one_line(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The parser refuses `success('job')` and `failure('job')`, which GitHub takes. It is given `format`
/// in their place, padded so that no offset moves, and [`TermReader::term`] reads the written name.
fn with_status_calls_disguised(text: &str) -> Cow<'_, str> {
    let mut disguised = Cow::Borrowed(text);
    for (bracket, _) in text.match_indices('(') {
        let end = text[..bracket].trim_end().len();
        let start = end.saturating_sub("success".len());
        let is_named =
            |name| (text.get(start..end)).is_some_and(|own| own.eq_ignore_ascii_case(name));
        if (is_named("success") || is_named("failure"))
            && !text[bracket + 1..].trim_start().starts_with(')')
            && text[..start].matches('\'').count().is_multiple_of(2)
        {
            disguised.to_mut().replace_range(start..end, "format ");
        }
    }
    disguised
}

/// The operands of a chain of one operator, which GitHub counts as one level.
fn operands<'a>(tree: &'a SpannedExpr<'a>, operator: &BinOp) -> Vec<&'a SpannedExpr<'a>> {
    let (mut found, mut waiting) = (Vec::new(), vec![tree]);
    while let Some(next) = waiting.pop() {
        match &next.inner {
            Expr::BinExpr(pair) if pair.op == *operator => waiting.extend([&*pair.rhs, &*pair.lhs]),
            _ => found.push(next),
        }
    }
    found
}

struct TermReader<'a> {
    text: &'a str,
    allowed: Allowed<'a>,
    place: &'a dyn Fn(Range<usize>) -> Span,
    contexts: Vec<Rc<str>>,
    functions: Vec<Function>,
}

impl TermReader<'_> {
    fn check_size(&self) -> Checked<()> {
        if self.text.len() <= OPERATORS {
            return Ok(());
        }
        if self.text.chars().count() > EXPRESSION_LENGTH {
            let limit = thousands(EXPRESSION_LENGTH);
            let message = format!("the expression passes GitHub's limit of {limit} characters");
            return Err(self.error(0..self.text.len(), message, "Shorten it."));
        }
        let unquoted = self.text.split('\'').step_by(2);
        let runs = unquoted
            .flat_map(|code| code.split(|sign| !matches!(sign, '<' | '>' | '=' | '&' | '|')));
        let count = runs.filter(|run| !run.is_empty()).count();
        let span = (self.place)(0..self.text.len());
        at_most(count, OPERATORS, "operators in one expression", span)
    }

    fn error(&self, range: Range<usize>, message: String, help: &str) -> Box<Diagnostic> {
        Diagnostic::new(Code::InvalidExpression, (self.place)(range), message, help).into()
    }

    fn too_deep(&self) -> Box<Diagnostic> {
        let message = format!("the expression passes GitHub's depth of {EXPRESSION_DEPTH}");
        self.error(
            0..self.text.len(),
            message,
            "Nest fewer operators and calls.",
        )
    }

    fn refusal(&self, error: &Error) -> Box<Diagnostic> {
        let whole = 0..self.text.len();
        match error {
            Error::Depth => self.too_deep(),
            Error::Syntax(syntax) => {
                let rest = self.text.get(syntax.offset..).unwrap_or("");
                let word = rest.split(char::is_whitespace).next().unwrap_or("");
                let help = match word.chars().next() {
                    Some('=') => "Compare with `==`.",
                    Some('"') => "Put text in single quotes.",
                    Some('&' | '|') => "Join conditions with `&&` or `||`.",
                    Some('$') => "Inside an expression, leave out `${{` and `}}`.",
                    _ => "Check its operators, brackets and single quotes.",
                };
                let at = match word {
                    "" => "at its end".into(),
                    _ => format!("at {}", excerpt(word)),
                };
                let start = self.text.len() - rest.len();
                let message = format!("the expression cannot be read {at}: {}", syntax.message);
                self.error(start..start + word.len(), message, help)
            }
            Error::Call(CallError::UnknownFunction(name)) => {
                let start = self.text.find(&format!("{name}("));
                let help = Vocabulary::of(FUNCTIONS.split(' ')).advice(name, "function");
                let range = start.map_or(whole, |start| start..start + name.len());
                self.error(range, format!("unknown function {}", excerpt(name)), &help)
            }
            Error::Call(CallError::Arity(function, wanted)) => {
                let message = format!("`{function:?}` has the wrong number of arguments");
                self.error(whole, message, &format!("It takes {wanted}."))
            }
        }
    }

    fn terms<'t>(
        &mut self,
        trees: impl IntoIterator<Item = &'t SpannedExpr<'t>>,
        depth: usize,
    ) -> Checked<Vec<Term>> {
        trees
            .into_iter()
            .map(|tree| self.term(tree, depth + 1))
            .collect()
    }

    fn term(&mut self, tree: &SpannedExpr, depth: usize) -> Checked<Term> {
        if depth > EXPRESSION_DEPTH {
            return Err(self.too_deep());
        }
        let range = tree.origin.span.start..tree.origin.span.end;
        Ok(match &tree.inner {
            Expr::Literal(Literal::Null) | Expr::Star => Term::Literal(Datum::Null),
            Expr::Literal(Literal::Boolean(value)) => Term::Literal(Datum::Bool(*value)),
            Expr::Literal(Literal::Number(number)) => Term::Literal(Datum::Number(*number)),
            Expr::Literal(Literal::String(text)) => Term::Literal(text.as_ref().into()),
            Expr::Identifier(name) => self.context(name.as_str(), range)?,
            Expr::Index(inner) => self.term(inner, depth)?,
            Expr::Context(context) => self.access(&context.parts, depth)?,
            Expr::UnExpr { expr, .. } => Term::Not(self.term(expr, depth + 1)?.into()),
            Expr::BinExpr(pair) => {
                let operator = match pair.op {
                    BinOp::And => {
                        return self.terms(operands(tree, &pair.op), depth).map(Term::And);
                    }
                    BinOp::Or => return self.terms(operands(tree, &pair.op), depth).map(Term::Or),
                    BinOp::Eq => BinOp::Eq,
                    BinOp::Neq => BinOp::Neq,
                    BinOp::Gt => BinOp::Gt,
                    BinOp::Ge => BinOp::Ge,
                    BinOp::Lt => BinOp::Lt,
                    BinOp::Le => BinOp::Le,
                };
                let sides = [
                    self.term(&pair.lhs, depth + 1)?,
                    self.term(&pair.rhs, depth + 1)?,
                ];
                Term::Compare(operator, sides.into())
            }
            Expr::Call(call) => {
                let written = self.text[range.clone()].trim_start_matches(['(', ' ']);
                let function = match written.get(..7).map(str::to_ascii_lowercase).as_deref() {
                    Some("success") => Function::Success,
                    Some("failure") => Function::Failure,
                    _ => call.func,
                };
                self.function(function, range)?;
                Term::Call(function, self.terms(&call.args, depth)?)
            }
        })
    }

    fn access(&mut self, parts: &[SpannedExpr], depth: usize) -> Checked<Term> {
        let (head, mut indices) = match self.term(&parts[0], depth + parts.len() - 1)? {
            Term::Access(head, indices) => (head, indices),
            head => (head.into(), Vec::new()),
        };
        for (place, part) in parts.iter().enumerate().skip(1) {
            indices.push(match &part.inner {
                Expr::Star => None,
                Expr::Index(inner) if matches!(inner.inner, Expr::Star) => None,
                Expr::Identifier(name) => Some(Term::Literal(name.as_str().into())),
                _ => Some(self.term(part, depth + parts.len() - place)?),
            });
        }
        Ok(Term::Access(head, indices))
    }

    fn context(&mut self, written: &str, range: Range<usize>) -> Checked<Term> {
        let Allowed { key, contexts, .. } = self.allowed;
        let Some(&name) = (contexts.iter()).find(|known| known.eq_ignore_ascii_case(written))
        else {
            let known = listed(contexts.iter().map(|name| format!("`{name}`")), "and");
            let message = format!("{} is not available in `{key}`", excerpt(written));
            let help = format!("It may use {known}. Put text in single quotes.");
            return Err(self.error(range, message, &help));
        };
        let name = Rc::<str>::from(name);
        self.contexts.push(name.clone());
        Ok(Term::Context(name))
    }

    fn function(&mut self, function: Function, range: Range<usize>) -> Checked<()> {
        let call = &self.text[range.clone()];
        if call.trim_end_matches([')', ' ', '\n']).ends_with(',') {
            let message = "a comma follows the last argument".into();
            return Err(self.error(range, message, "Remove it."));
        }
        let help = match function {
            Function::HashFiles => "Call it in a step, and pass the result on as an output.",
            _ if is_status(&function) && !self.allowed.status => "Only an `if` may call it.",
            _ => {
                self.functions.push(function);
                return Ok(());
            }
        };
        let message = format!(
            "{} is not available in `{}`",
            excerpt(call),
            self.allowed.key
        );
        Err(self.error(range, message, help))
    }
}
