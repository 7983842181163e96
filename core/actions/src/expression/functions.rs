//! The functions that an expression can call.

use fanout_syntax::{Checked, excerpt};
use github_actions_expressions::call::Function;

use super::Term;
use super::evaluate::Evaluator;
use crate::datum::{Datum, Pending, Truth, Waits, all, any, fold_case};
use crate::limits::{BUILT_TEXT, at_most};

impl Evaluator<'_> {
    pub(super) fn call(&self, function: Function, arguments: &[Term]) -> Checked<Datum> {
        let status = &self.contexts.status;
        let argument = |place: usize| {
            let value = self.value(&arguments[place])?;
            self.contexts.effort.spend(value.weight() / 4, self.span)?;
            Checked::Ok(value)
        };
        Ok(match function {
            Function::Success | Function::Failure if !arguments.is_empty() => {
                self.status_of_jobs(function, arguments)?.into()
            }
            Function::Success => status.success.clone().into(),
            Function::Failure => status.failure.clone().into(),
            Function::Cancelled => status.cancelled.clone().into(),
            Function::Always => status.always.clone().into(),
            Function::HashFiles => Waits::default().into(),
            Function::Contains | Function::StartsWith | Function::EndsWith => {
                search(function, &argument(0)?, &argument(1)?).into()
            }
            Function::Case => self.case(arguments)?,
            Function::Format => self.format(arguments)?,
            Function::Join => {
                let separator = arguments.get(1).map(|_| argument(1)).transpose()?;
                let separator = separator.filter(|value| !value.is_collection());
                self.join(&argument(0)?, &separator.unwrap_or(",".into()))?
            }
            Function::ToJSON => match argument(0)? {
                value if is_known(&value) => {
                    let text = serde_json::to_string_pretty(&value).unwrap_or_default();
                    self.concatenate(&[text.as_str().into()])?
                }
                value => value.waits().into(),
            },
            Function::FromJSON => self.read_json(&argument(0)?)?,
        })
    }

    /// `success('a', 'b')` asks that both jobs succeeded, and `failure('a', 'b')` that one failed.
    fn status_of_jobs(&self, function: Function, jobs: &[Term]) -> Checked<Truth> {
        let (needs, mut results) = (self.contexts.get("needs"), Vec::new());
        for job in jobs {
            let parent = needs.member(&self.value(job)?);
            results.push(parent.map_or(Waits::default().into(), |parent| parent.at("result")));
        }
        let are = |wanted: &'static str| results.iter().map(move |one| one.equals(&wanted.into()));
        Ok(match function {
            Function::Success => all(are("success")),
            _ => any(are("failure")),
        })
    }

    fn read_json(&self, value: &Datum) -> Checked<Datum> {
        if !is_known(value) {
            return Ok(value.waits().into());
        }
        let text = value.text();
        Datum::from_loose_json(&text).map_err(|error| {
            let message = match text.trim() {
                "" => "`fromJSON` is given empty text".into(),
                text => format!("`fromJSON` cannot read {}: {error}", excerpt(text)),
            };
            self.failure(message, "Give it JSON, or skip the job when there is none.")
        })
    }

    fn case(&self, arguments: &[Term]) -> Checked<Datum> {
        for pair in arguments.chunks(2) {
            match (self.value(&pair[0])?, pair.get(1)) {
                (default, None) => return Ok(default),
                (Datum::Bool(true), Some(chosen)) => return self.value(chosen),
                (Datum::Bool(false), _) => {}
                (unknown @ Datum::Unknown(_), _) if unknown.truth() == Ok(false) => {}
                (unknown @ Datum::Unknown(_), _) => return Ok(unknown.waits().into()),
                _ => {
                    let message = "a condition of `case` is neither true nor false".into();
                    return Err(self.failure(message, "Make it a comparison."));
                }
            }
        }
        Ok(Datum::Null)
    }

    fn join(&self, items: &Datum, separator: &Datum) -> Checked<Datum> {
        match items {
            Datum::List(items) => {
                let spaced = items.iter().flat_map(|item| [separator, item]);
                self.concatenate(&spaced.skip(1).cloned().collect::<Vec<_>>())
            }
            Datum::Record(_) => Ok("".into()),
            Datum::Unknown(_) => Ok(items.waits().into()),
            _ => Ok(items.text().as_ref().into()),
        }
    }

    fn format(&self, arguments: &[Term]) -> Checked<Datum> {
        let Some((pattern, arguments)) = arguments.split_first() else {
            return Err(self.failure("`format` has no arguments".into(), "Give it a pattern."));
        };
        let pattern = self.value(pattern)?;
        if let Datum::Unknown(_) = pattern {
            return Ok(pattern.waits().into());
        }
        let pattern = pattern.text();
        let invalid = || {
            let message = format!("`format` cannot fill in {}", excerpt(&pattern));
            self.failure(
                message,
                "Give an argument for each `{N}`, and double any other brace.",
            )
        };
        let mut values = vec![None; arguments.len()];
        let (mut parts, mut rest) = (Vec::new(), &*pattern);
        while let Some(at) = rest.find(['{', '}']) {
            if rest[at..].starts_with("{{") || rest[at..].starts_with("}}") {
                parts.push(rest[..=at].into());
                rest = &rest[at + 2..];
                continue;
            }
            let hole = rest[at..]
                .strip_prefix('{')
                .and_then(|hole| hole.split_once('}'));
            let (number, after) = hole.ok_or_else(invalid)?;
            let place = number
                .parse::<u8>()
                .ok()
                .filter(|_| !number.starts_with('+'));
            let place = place.map(usize::from).filter(|&place| place < values.len());
            let place = place.ok_or_else(invalid)?;
            if values[place].is_none() {
                values[place] = Some(self.value(&arguments[place])?);
            }
            parts.extend([rest[..at].into(), values[place].clone().unwrap_or_default()]);
            rest = after;
        }
        parts.push(rest.into());
        self.concatenate(&parts)
    }

    /// The parts as one text. If one is unknown so is the whole, though it may be known to be true.
    pub(super) fn concatenate(&self, parts: &[Datum]) -> Checked<Datum> {
        let (mut text, mut doubt, mut is_filled) = (String::new(), None::<Waits>, false);
        for part in parts {
            let written = part.text();
            match part {
                Datum::Unknown(pending) => doubt.get_or_insert_default().add(&pending.waits),
                _ => is_filled |= !written.is_empty(),
            }
            self.built.set(self.built.get() + written.len());
            at_most(
                self.built.get(),
                BUILT_TEXT,
                "bytes that one expression builds",
                self.span,
            )?;
            self.contexts
                .effort
                .spend(1 + written.len() / 4, self.span)?;
            text += &written;
        }
        Ok(match doubt {
            None => text.as_str().into(),
            Some(waits) => Datum::from(Pending {
                waits,
                truth: is_filled.then_some(true),
                shown: Some(text.into()),
                ..Pending::default()
            }),
        })
    }
}

fn is_known(value: &Datum) -> bool {
    match value {
        Datum::Unknown(_) => false,
        Datum::Record(record) if record.open.is_some() => false,
        _ => value.children().all(is_known),
    }
}

/// `contains`, `startsWith` or `endsWith`.
fn search(function: Function, within: &Datum, wanted: &Datum) -> Truth {
    if let (Function::Contains, Datum::List(items)) = (function, within) {
        return any(items.iter().map(|item| item.equals(wanted)));
    }
    let doubt = || Err(within.waits_with(wanted));
    let part = fold_case(&wanted.text());
    match (within, wanted) {
        (Datum::List(_) | Datum::Record(_), _) => Ok(false),
        (_, Datum::Unknown(_)) => doubt(),
        (_, Datum::List(_) | Datum::Record(_)) => Ok(false),
        (Datum::Unknown(pending), _) => {
            let prefix = fold_case(pending.prefix);
            match function {
                _ if pending.lacks_part(&part) => Ok(false),
                _ if prefix.is_empty() => doubt(),
                Function::Contains if prefix.contains(&part) => Ok(true),
                Function::StartsWith if prefix.starts_with(&part) => Ok(true),
                Function::StartsWith if !part.starts_with(&prefix) => Ok(false),
                _ => doubt(),
            }
        }
        _ => {
            let whole = fold_case(&within.text());
            Ok(match function {
                Function::StartsWith => whole.starts_with(&part),
                Function::EndsWith => whole.ends_with(&part),
                _ => whole.contains(&part),
            })
        }
    }
}
