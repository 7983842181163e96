//! What a `runs-on` comes to.

use fanout_syntax::{Checked, Code, Diagnostic, excerpt};

use crate::datum::{Datum, Waits};
use crate::expression::{Contexts, Form, Template};

#[derive(Default)]
pub(crate) struct RunnerChoice {
    pub(crate) labels: Vec<String>,
    pub(crate) group: Option<String>,
    pub(crate) waits: Waits,
}

pub(crate) fn runner(runs_on: &Template, contexts: &Contexts) -> Checked<RunnerChoice> {
    let value = runs_on.evaluate(contexts)?;
    let (labels, group) = match value.as_record() {
        Some(record) => (record.get("labels"), record.get("group")),
        None => (Some(&value), None),
    };
    let mut choice = RunnerChoice {
        labels: Vec::new(),
        group: group
            .map(|group| group.text().into_owned())
            .filter(|group| !group.is_empty()),
        waits: value.waits(),
    };
    labels
        .unwrap_or(&Datum::Null)
        .for_each_leaf(&mut |label| choice.labels.push(label.text().into()));
    contexts.effort.spend(
        choice.labels.len().saturating_mul(choice.labels.len()),
        runs_on.span,
    )?;
    for place in (0..choice.labels.len()).rev() {
        if choice.labels[place].is_empty() || choice.labels[..place].contains(&choice.labels[place])
        {
            choice.labels.remove(place);
        }
    }
    if choice.labels.is_empty() && choice.group.is_none() {
        let reads = match &runs_on.form {
            Form::Expression(expression) => format!(": {} is empty", excerpt(&expression.text)),
            _ => String::new(),
        };
        let help = "Give it a label, and check that every leg has the value that it reads.";
        return Err(Diagnostic::new(
            Code::WorkflowSyntax,
            runs_on.span,
            format!("`runs-on` names no runner{reads}"),
            help,
        )
        .into());
    }
    Ok(choice)
}
