//! `matrix.pyton` is empty in every leg.

use fanout_syntax::{Code, Diagnostic, Vocabulary, distinct, excerpt};

use super::mentions::Mention;
use crate::expression::{Contexts, Form};
use crate::limits::Effort;
use crate::strategy;
use crate::workflow::DeclaredJob;

pub(super) fn check(job: &DeclaredJob, mentions: &[Mention], effort: &Effort) -> Vec<Diagnostic> {
    // A `runs-on` that is left empty is an error, which the folder's check reports.
    let runner = match job.runs_on.as_ref().map(|runs_on| &runs_on.form) {
        Some(Form::Expression(expression)) => expression.text.strip_prefix("matrix."),
        _ => None,
    };
    let runner_key = runner.and_then(|path| path.split('.').next());
    let mut read = (mentions.iter())
        .filter_map(|mention| match &mention.keys[..] {
            [context, key, ..] if context == "matrix" && key != "*" => Some((key, mention.span)),
            _ => None,
        })
        .filter(|(key, _)| runner_key != Some(key.as_str()))
        .peekable();
    let expansion = read
        .peek()
        .and_then(|_| strategy::expand(job.strategy.as_ref(), &Contexts::unknown(effort)).ok());
    let Some(expansion) = expansion.filter(|expansion| expansion.doubt.is_none()) else {
        return Vec::new();
    };
    let entries = expansion.legs.iter().flat_map(|leg| &leg.values.entries);
    let keys = distinct(entries.map(|entry| &*entry.0));
    read.filter(|(key, _)| !keys.iter().any(|known| known.eq_ignore_ascii_case(key)))
        .map(|(key, span)| {
            let known = Vocabulary::of(keys.iter().copied());
            let help = match known.nearest(key).is_empty() {
                true => "Add it to the job's matrix, or remove it here.".into(),
                false => known.advice(key, "key"),
            };
            let message = format!(
                "no leg of `{}` has {}",
                job.id,
                excerpt(&format!("matrix.{key}"))
            );
            Diagnostic::new(Code::MissingMatrixKey, span, message, help)
        })
        .collect()
}
