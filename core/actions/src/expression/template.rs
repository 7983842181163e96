//! A YAML value with `${{ }}` anywhere in it.

use std::ops::Range;

use fanout_syntax::{Checked, Code, Diagnostic, Node, Span, Value};

use super::evaluate::Evaluator;
use super::{Allowed, Contexts, Expression};
use crate::datum::{Datum, Pending, Record, same_text};
use crate::limits::{KEYS, at_most};

#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) span: Span,
    pub(crate) form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Constant(Datum),
    Expression(Box<Expression>),
    /// Text and expressions in turn, which always make text.
    Mixed(Vec<Template>),
    List(Vec<Template>),
    Map(Vec<(Template, Template)>),
}

impl Template {
    /// `file` is the text that the node was read from.
    pub(crate) fn read(node: &Node, allowed: Allowed, file: &str) -> Checked<Self> {
        let read = |node| Self::read(node, allowed, file);
        let form = match &node.value {
            Value::Text(text) if split_at_opening(text).is_some() => {
                scalar(text, node.span, allowed, file)?
            }
            Value::List(items) => Form::List(items.iter().map(read).collect::<Checked<_>>()?),
            Value::Map(mapping) => {
                at_most(mapping.pairs.len(), KEYS, "keys in one mapping", node.span)?;
                let pairs = mapping.pairs.iter();
                let pairs = pairs.map(|pair| Ok((read(&pair.key)?, read(&pair.value)?)));
                Form::Map(pairs.collect::<Checked<_>>()?)
            }
            _ => Form::Constant(Datum::from_scalar(node).unwrap_or_default()),
        };
        Ok(Self {
            span: node.span,
            form,
        })
    }

    /// A scalar in which `${{ }}` is only text.
    pub(crate) fn verbatim(node: &Node) -> Self {
        let form = Form::Constant(Datum::from_scalar(node).unwrap_or_default());
        Self {
            span: node.span,
            form,
        }
    }

    /// An `if`, which may leave out `${{ }}`.
    pub(crate) fn condition(node: &Node, allowed: Allowed, file: &str) -> Checked<Self> {
        let Some(text) = node.as_text().filter(|text| !text.contains("${{")) else {
            return Self::read(node, allowed, file);
        };
        let expression = Expression::parse(text, allowed, &placer(text, 0, node.span, file))?;
        Ok(Self {
            span: node.span,
            form: Form::Expression(expression.into()),
        })
    }

    pub(crate) fn has(&self, wanted: &dyn Fn(&Expression) -> bool) -> bool {
        match &self.form {
            Form::Constant(_) => false,
            Form::Expression(expression) => wanted(expression),
            Form::Mixed(parts) | Form::List(parts) => parts.iter().any(|part| part.has(wanted)),
            Form::Map(pairs) => pairs
                .iter()
                .any(|pair| pair.0.has(wanted) || pair.1.has(wanted)),
        }
    }

    /// The key and the value that are written under this name.
    pub(crate) fn pair(&self, name: &str) -> Option<&(Self, Self)> {
        let Form::Map(pairs) = &self.form else {
            return None;
        };
        let is_named =
            |key: &Self| matches!(&key.form, Form::Constant(key) if same_text(&key.text(), name));
        pairs.iter().find(|pair| is_named(&pair.0))
    }

    /// What is written under this name, or else the whole, which holds the expression that gave it.
    pub(crate) fn under(&self, name: &str) -> &Self {
        self.pair(name).map_or(self, |pair| &pair.1)
    }

    /// The item written at this place of `count`, or else the whole.
    pub(crate) fn item(&self, place: usize, count: usize) -> &Self {
        match &self.form {
            Form::List(items) if items.len() == count => &items[place],
            _ => self,
        }
    }

    pub(crate) fn evaluate(&self, contexts: &Contexts) -> Checked<Datum> {
        contexts.effort.spend(4, self.span)?;
        Ok(match &self.form {
            Form::Constant(value) => value.clone(),
            Form::Expression(expression) => match expression.evaluate(contexts)? {
                Datum::Unknown(pending) if pending.shown.is_none() => Datum::from(Pending {
                    shown: Some(format!("${{{{ {} }}}}", expression.text).into()),
                    ..Pending::clone(&pending)
                }),
                value => {
                    contexts.effort.spend(value.weight() / 4, self.span)?;
                    value
                }
            },
            Form::Mixed(parts) => {
                let parts: Checked<Vec<_>> =
                    parts.iter().map(|part| part.evaluate(contexts)).collect();
                Evaluator::new(contexts, self.span).concatenate(&parts?)?
            }
            Form::List(items) => list(items, contexts)?,
            Form::Map(pairs) => {
                let mut record = Record::default();
                for (key, value) in pairs {
                    contexts.effort.spend(record.entries.len(), self.span)?;
                    match key.evaluate(contexts)? {
                        unknown @ Datum::Unknown(_) => return Ok(unknown.waits().into()),
                        key => record.set(&key.text(), value.evaluate(contexts)?),
                    }
                }
                record.into()
            }
        })
    }
}

/// GitHub splices in the list that an item's expression gives.
fn list(items: &[Template], contexts: &Contexts) -> Checked<Datum> {
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        match (&item.form, item.evaluate(contexts)?) {
            (Form::Expression(_), Datum::List(spliced)) => values.extend_from_slice(&spliced),
            (Form::Expression(source), unknown @ Datum::Unknown(_)) if source.may_give_list() => {
                return Ok(unknown);
            }
            (_, value) => values.push(value),
        }
    }
    Ok(Datum::List(values.into()))
}

/// Finds ranges of a piece of a scalar in the file. If quoting or folding changed the piece, or it
/// is not at or after `from`, each is the whole scalar.
fn placer(piece: &str, from: usize, span: Span, file: &str) -> impl Fn(Range<usize>) -> Span {
    let start = span.range().start + from;
    let found = file.get(start..span.range().end).and_then(|rest| {
        // It usually stands after a blank or a quote, which spares setting up a search.
        let is_at = |at: &usize| rest.get(*at..).is_some_and(|rest| rest.starts_with(piece));
        (0..4).find(is_at).or_else(|| rest.find(piece))
    });
    move |range| match found {
        Some(at) => Span::new(
            span.source,
            start + at + range.start..start + at + range.end,
        ),
        None => span,
    }
}

/// The text before and after the first `${{`. A search for one character is far quicker to start.
fn split_at_opening(text: &str) -> Option<(&str, &str)> {
    let mut signs = text.match_indices('$');
    signs.find_map(|(at, _)| Some((&text[..at], text[at..].strip_prefix("${{")?)))
}

fn scalar(text: &str, span: Span, allowed: Allowed, file: &str) -> Checked<Form> {
    let constant = |text: &str| {
        let form = Form::Constant(text.into());
        (!text.is_empty()).then_some(Template { span, form })
    };
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some((before, inside)) = split_at_opening(rest) {
        at_most(parts.len(), KEYS, "expressions in one text", span)?;
        let mut is_quoted = false;
        let end = inside.as_bytes().windows(2).position(|pair| {
            is_quoted ^= pair[0] == b'\'';
            !is_quoted && pair == b"}}"
        });
        let end = end.ok_or_else(|| {
            let help = "End it with `}}`, and check that its single quotes are in pairs.";
            Diagnostic::new(Code::InvalidExpression, span, "`${{` is never closed", help)
        })?;
        let piece = inside[..end].trim();
        let place = placer(piece, text.len() - inside.len(), span, file);
        let form = Form::Expression(Expression::parse(piece, allowed, &place)?.into());
        parts.extend(constant(before));
        parts.push(Template { span, form });
        rest = &inside[end + 2..];
    }
    parts.extend(constant(rest));
    Ok(match parts.len() {
        1 => parts.remove(0).form,
        _ => Form::Mixed(parts),
    })
}
