//! A job's output is empty once its step, or its path filter, has another name.

use fanout_syntax::{Code, Diagnostic, Node, Vocabulary, excerpt};

use super::mentions::Mention;
use crate::folder::WorkflowFolder;
use crate::merge::step_with_id;
use crate::workflow::DeclaredJob;

pub(super) fn check(
    folder: &WorkflowFolder,
    job: &DeclaredJob,
    mentions: &[Mention],
) -> Vec<Diagnostic> {
    let check = |mention: &Mention| {
        let ["steps", id, "outputs", name] = mention.keys()[..] else {
            return None;
        };
        // Steps that read one another are actionlint's to check.
        job.get("outputs")
            .filter(|outputs| outputs.span.contains(mention.span) && id != "*" && name != "*")?;
        let (message, help) = if step_with_id(job, id).is_none() {
            let ids = job
                .steps()
                .iter()
                .filter_map(|step| step.get("id").and_then(Node::as_text));
            let message = format!("`{}` has no step with the id {}", job.id, excerpt(id));
            (message, advice(ids, id, "step")?)
        } else {
            let filters = folder.filters_of(job.filter_steps.iter().find(|step| step.id == id)?)?;
            let names = filters.iter().map(|filter| &*filter.name);
            let stem = name.strip_suffix("_count").or(name.strip_suffix("_files"));
            let is_set = |own: &str| {
                [Some(name), stem]
                    .iter()
                    .flatten()
                    .any(|name| own.eq_ignore_ascii_case(name))
            };
            if names.clone().chain(["changes"]).any(is_set) {
                return None;
            }
            let message = format!("the step {} has no filter {}", excerpt(id), excerpt(name));
            (message, advice(names, name, "filter")?)
        };
        Some(Diagnostic::new(
            Code::MissingStep,
            mention.span,
            message,
            help,
        ))
    };
    mentions.iter().filter_map(check).collect()
}

/// None if there is nothing to choose from, as in a copy of a workflow that leaves its steps out.
fn advice<'a>(
    known: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    noun: &str,
) -> Option<String> {
    known.clone().next()?;
    Some(Vocabulary::of(known).advice(name, noun))
}
