//! The value of an expression, or as much of it as can be known.

use std::cell::Cell;

use fanout_syntax::{Checked, Code, Diagnostic, Span};
use github_actions_expressions::op::BinOp;

use super::{Expression, Supposition, Term};
use crate::datum::{Datum, Pending, Truth, Waits, any, not};
use crate::limits::Effort;

/// The values that an expression can name.
#[derive(Clone)]
pub(crate) struct Contexts<'a> {
    pub(crate) values: Vec<(&'a str, Datum)>,
    pub(crate) status: Status,
    pub(crate) supposed: Vec<Supposition<'a>>,
    pub(crate) effort: &'a Effort,
}

/// What the four status functions give.
#[derive(Clone)]
pub(crate) struct Status {
    pub(crate) success: Truth,
    pub(crate) failure: Truth,
    pub(crate) cancelled: Truth,
    pub(crate) always: Truth,
}

impl<'a> Contexts<'a> {
    /// Nothing is known yet, so whatever follows from it holds in every run.
    pub(crate) fn unknown(effort: &'a Effort) -> Self {
        let doubt = || Err(Waits::default());
        let status = Status {
            success: doubt(),
            failure: doubt(),
            cancelled: doubt(),
            always: Ok(true),
        };
        Self {
            values: Vec::new(),
            status,
            supposed: Vec::new(),
            effort,
        }
    }

    pub(crate) fn with(&self, name: &'a str, value: Datum) -> Self {
        let mut contexts = self.clone();
        contexts.values.push((name, value));
        contexts
    }

    pub(crate) fn get(&self, name: &str) -> Datum {
        let found = self
            .values
            .iter()
            .rfind(|one| one.0.eq_ignore_ascii_case(name));
        found.map_or_else(|| Pending::named(name).into(), |one| one.1.clone())
    }
}

impl Expression {
    pub(crate) fn evaluate(&self, contexts: &Contexts) -> Checked<Datum> {
        Evaluator::new(contexts, self.span).value(&self.root)
    }

    /// The first operand of a chain of `&&` that is false, as written.
    pub(crate) fn false_clause(&self, contexts: &Contexts) -> Option<&str> {
        let Term::And(operands) = &self.root else {
            return None;
        };
        let evaluator = Evaluator::new(contexts, self.span);
        let is_false = |term| {
            evaluator
                .value(term)
                .is_ok_and(|value| value.truth() == Ok(false))
        };
        Some(self.clauses.get(operands.iter().position(is_false)?)?)
    }
}

pub(super) struct Evaluator<'a> {
    pub(super) contexts: &'a Contexts<'a>,
    pub(super) span: Span,
    /// Bytes of text that it has built.
    pub(super) built: Cell<usize>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(contexts: &'a Contexts<'a>, span: Span) -> Self {
        Self {
            contexts,
            span,
            built: Cell::new(0),
        }
    }

    pub(super) fn failure(&self, message: String, help: &str) -> Box<Diagnostic> {
        Diagnostic::new(Code::InvalidExpression, self.span, message, help).into()
    }

    pub(super) fn value(&self, term: &Term) -> Checked<Datum> {
        if let Some(value) = self
            .contexts
            .supposed
            .iter()
            .find_map(|one| one.value_of(term))
        {
            return Ok(value);
        }
        let value = match term {
            Term::Literal(value) => value.clone(),
            Term::Context(name) => self.contexts.get(name),
            Term::Access(head, indices) => self.access(self.value(head)?, indices)?,
            Term::Not(inner) => not(self.value(inner)?.truth()).into(),
            Term::And(operands) => self.first_that_is(false, operands)?,
            Term::Or(operands) => self.first_that_is(true, operands)?,
            Term::Call(function, arguments) => self.call(*function, arguments)?,
            Term::Compare(operator, sides) => {
                compare(operator, &self.value(&sides[0])?, &self.value(&sides[1])?).into()
            }
        };
        let steps = 4 + self.contexts.supposed.len() + value.as_text().map_or(0, str::len) / 4;
        self.contexts.effort.spend(steps, self.span)?;
        Ok(value)
    }

    /// The first operand with this truth, or else the last: `||` looks for true, `&&` for false.
    fn first_that_is(&self, wanted: bool, operands: &[Term]) -> Checked<Datum> {
        let mut doubt: Option<Waits> = None;
        let mut last = Datum::Null;
        for operand in operands {
            last = match (self.value(operand), &doubt) {
                // GitHub may never reach this operand.
                (Err(error), Some(waits)) if error.code != Code::LimitExceeded => {
                    return Ok(waits.clone().into());
                }
                (value, _) => value?,
            };
            match last.truth() {
                Ok(truth) if truth == wanted => break,
                Ok(_) => {}
                Err(waits) => doubt.get_or_insert_default().add(&waits),
            }
        }
        let Some(mut waits) = doubt else {
            return Ok(last);
        };
        waits.add(&last.waits());
        Ok(Datum::from(Pending {
            waits,
            truth: (last.truth() == Ok(wanted)).then_some(wanted),
            ..Pending::default()
        }))
    }

    /// After a `*`, each index applies to every value found so far.
    fn access(&self, head: Datum, indices: &[Option<Term>]) -> Checked<Datum> {
        let (mut found, mut is_filtered) = (vec![head], false);
        for index in indices {
            let size: usize = found.iter().map(|one| 1 + one.children().count()).sum();
            self.contexts.effort.spend(size, self.span)?;
            if let Some(index) = index {
                let key = self.value(index)?;
                found = found.iter().filter_map(|one| one.member(&key)).collect();
                continue;
            }
            let is_unknown = |one: &&Datum| match one {
                Datum::Record(record) => record.open.is_some(),
                other => matches!(other, Datum::Unknown(_)),
            };
            if let Some(unknown) = found.iter().find(is_unknown) {
                return Ok(unknown.waits().into());
            }
            found = found.iter().flat_map(Datum::children).cloned().collect();
            is_filtered = true;
        }
        Ok(match is_filtered {
            true => Datum::List(found.into()),
            false => found.pop().unwrap_or_default(),
        })
    }
}

fn compare(operator: &BinOp, left: &Datum, right: &Datum) -> Truth {
    match operator {
        BinOp::Lt => left.is_less(right),
        BinOp::Gt => right.is_less(left),
        BinOp::Le => any([left.equals(right), left.is_less(right)]),
        BinOp::Ge => any([left.equals(right), right.is_less(left)]),
        BinOp::Neq => not(left.equals(right)),
        _ => left.equals(right),
    }
}
