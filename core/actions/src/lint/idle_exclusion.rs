//! `exclude: [{os: windos}]` removes nothing, so the Windows legs still run.

use fanout_syntax::{Code, Diagnostic, excerpt};

use crate::expression::Contexts;
use crate::limits::Effort;
use crate::strategy;
use crate::workflow::DeclaredJob;

pub(super) fn check(job: &DeclaredJob, effort: &Effort) -> Vec<Diagnostic> {
    let expansion = strategy::expand(job.strategy.as_ref(), &Contexts::unknown(effort));
    let idle = expansion.unwrap_or_default().idle_exclusions.into_iter();
    idle.map(|(item, span)| {
        let message = format!(
            "this `exclude` of `{}` removes nothing: no combination has {}",
            job.id,
            excerpt(&item.to_json())
        );
        let help =
            "Check its values against the lists. It cannot remove a leg that `include` adds.";
        Diagnostic::new(Code::DeadExclusion, span, message, help)
    })
    .collect()
}
