//! A job that is skipped for drafts stays skipped, unless leaving the draft starts the workflow.

use fanout_syntax::{Code, Diagnostic, excerpt};

use crate::event::UsualEvent;
use crate::merge::Survey;
use crate::run::RunState;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let folder = survey.folder;
    if !folder
        .files
        .iter()
        .any(|file| file.source.text.contains("pull_request.draft"))
    {
        return Vec::new();
    }
    let drafts = folder.run(&survey.facts.under(UsualEvent::Draft));
    let started = drafts.workflows.iter().filter(|run| run.may_report());
    let warnings = started.filter_map(|draft| {
        let trigger = folder.files[draft.file].trigger(draft.event.as_deref()?)?;
        let types = trigger.types.as_ref();
        if types.is_some_and(|types| types.names.iter().any(|name| name == "ready_for_review")) {
            return None;
        }
        let ready = (survey.run.workflows.iter())
            .find(|ready| (ready.file, &ready.event) == (draft.file, &draft.event))?;
        let runs_when_ready = |id: &str| {
            let mut rows = ready
                .jobs
                .iter()
                .filter(|row| row.state != RunState::Skipped);
            rows.any(|row| {
                row.id == id
                    || row
                        .id
                        .strip_prefix(id)
                        .is_some_and(|rest| rest.starts_with('/'))
            })
        };
        let mut skipped = draft
            .jobs
            .iter()
            .filter(|row| row.state == RunState::Skipped);
        let job = skipped.find(|row| runs_when_ready(&row.id))?;
        let message = format!(
            "{} is skipped for a draft, and marking the draft ready does not start it",
            excerpt(&job.id)
        );
        let help = match types {
            Some(_) => "Add `ready_for_review` to `types`.",
            None => "Add `types: [opened, synchronize, reopened, ready_for_review]`.",
        };
        let span = types.map_or(trigger.span, |types| types.span);
        let cause = job.cause().map_or(job.span, |cause| cause.span);
        Some(
            Diagnostic::new(Code::DraftNeverRuns, span, message, help)
                .with_related(cause, "this skips it"),
        )
    });
    warnings.collect()
}
