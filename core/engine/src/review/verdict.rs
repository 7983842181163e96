//! Whether CI takes the head, and what keeps it from merging.

use fanout_gates::{GateError, GateInput, ProjectMap};
use fanout_syntax::{Diagnostic, Verdict, counted};

use crate::{Engine, KnownPath, Preview};

/// The verdict, the sentence that gives it, and what blocks the merge.
pub(super) fn judge(head: &Engine, preview: Option<&Preview>) -> (Verdict, String, Vec<String>) {
    let Some(preview) = preview else {
        let blocker = format!(
            "The change deletes {}, from which CI makes its jobs.",
            KnownPath::MATRIX
        );
        return (
            Verdict::Rejected,
            "CI would reject the change.".into(),
            vec![blocker],
        );
    };
    let merge = &preview.report.merge;
    let run = preview
        .plan
        .as_ref()
        .map_or(Verdict::Accepted, |plan| plan.verdict());
    let verdict = head.checks().verdict().and(run);
    let errors = head
        .checks()
        .analysis
        .diagnostics
        .iter()
        .filter(|found| Diagnostic::is_error(found));
    let summary = match (verdict, run) {
        (Verdict::Accepted, _) | (_, Verdict::Rejected | Verdict::Unknown) => {
            format!("{}. {}", verdict.on("the matrix"), merge.summary)
        }
        // The pull request expands only its own workflow, so its checks would pass.
        _ => format!(
            "{}: {} in workflows that the pull request does not run, so its checks will not show that.",
            verdict.on("the matrix"),
            counted(errors.count(), "error")
        ),
    };
    let Some(fault) = map_fault(head, preview) else {
        return (verdict, summary, merge.reasons.clone());
    };
    // CI stops at most of the maps that Fanout refuses, but not at all of them.
    let summary = match verdict {
        Verdict::Accepted => {
            "The project map cannot be read, so CI may stop before it makes any job.".into()
        }
        _ => summary,
    };
    let blockers = [fault.to_string()]
        .into_iter()
        .chain(merge.reasons.iter().cloned());
    (verdict.and(Verdict::Unknown), summary, blockers.collect())
}

/// A preview that has projects has read the map already.
fn map_fault(head: &Engine, preview: &Preview) -> Option<GateError> {
    let map = head
        .text(KnownPath::PROJECT_MAP)
        .filter(|_| preview.report.projects.is_empty())?;
    ProjectMap::read(GateInput::new(&map.name, &map.content)).err()
}
