//! Why a job runs or does not, in sentences with their places.

use std::rc::Rc;

use fanout_syntax::{Span, excerpt, listed};

use super::JobReason;
use super::ending::Ending;
use crate::datum::{Truth, Waits};
use crate::expression::{Contexts, Form};
use crate::strategy::MatrixLeg;
use crate::workflow::{DeclaredJob, WorkflowFile};

impl JobReason {
    pub(super) fn new(text: impl Into<Rc<str>>, span: Span, stands_in_the_way: bool) -> Self {
        Self {
            text: text.into(),
            stands_in_the_way,
            span,
        }
    }
}

pub(super) fn waiting(what: &str, waits: &Waits) -> String {
    match waits.is_empty() {
        true => format!("{what} cannot be known here."),
        false => format!(
            "{what} waits for {}.",
            listed(waits.names().iter().map(|name| format!("`{name}`")), "and")
        ),
    }
}

/// What its `needs` and its `if` say. For a skipped job, only what skips it.
pub(super) fn of_job(
    file: &WorkflowFile,
    job: &DeclaredJob,
    runs: &Truth,
    endings: &[Ending],
    contexts: &Contexts,
) -> Vec<JobReason> {
    let mut reasons = Vec::new();
    let blocked = job
        .needs
        .iter()
        .find_map(|&(parent, span)| Some((parent, span, endings[parent].blocker?)));
    if let (Some((parent, span, blocker)), Ok(false)) = (blocked, runs) {
        let ended = |index: usize| match endings[index].result.as_text() {
            Some("skipped") => "is skipped",
            Some("failure") => "fails",
            _ => "does not succeed",
        };
        let (id, cause) = (&file.jobs[parent].id, &file.jobs[blocker].id);
        let text = match endings[parent].result.equals(&"success".into()) {
            Ok(false) => format!("It needs `{id}`, which {}.", ended(parent)),
            _ => format!(
                "It needs `{id}`, whose ancestor `{cause}` {}.",
                ended(blocker)
            ),
        };
        if !job.asks_status() {
            return vec![JobReason::new(text, span, true)];
        }
        reasons.push(JobReason::new(text, span, false));
    } else if let (Some(first), false) = (job.needs.first(), *runs == Ok(false)) {
        let ids = listed(
            job.needs
                .iter()
                .map(|parent| format!("`{}`", file.jobs[parent.0].id)),
            "and",
        );
        reasons.push(match &contexts.status.success {
            Err(waits) if !job.asks_status() => JobReason::new(
                waiting(&format!("It needs {ids}, and that"), waits),
                first.1,
                true,
            ),
            _ => JobReason::new(format!("It needs {ids}."), first.1, false),
        });
    }
    if let Some(condition) = &job.condition {
        let expression = match &condition.form {
            Form::Expression(expression) => Some(expression),
            _ => None,
        };
        let what = expression.map_or("Its `if`".into(), |one| {
            excerpt(&format!("if: {}", one.text))
        });
        let truth = condition.evaluate(contexts).map(|value| value.truth());
        let text = match &truth {
            Ok(Ok(false)) => match expression.and_then(|one| one.false_clause(contexts)) {
                Some(clause) => format!("In its `if`, {} is false.", excerpt(clause)),
                None => format!("{what} is false."),
            },
            Ok(Ok(true)) => format!("{what} is true."),
            Ok(Err(waits)) => waiting(&what, waits),
            Err(_) => format!("{what} cannot be evaluated."),
        };
        reasons.insert(
            0,
            JobReason::new(text, condition.span, truth != Ok(Ok(true))),
        );
    }
    if reasons.is_empty() {
        reasons.push(JobReason::new(
            "It has no `if`, and needs no other job.",
            job.span,
            false,
        ));
    }
    reasons
}

pub(super) fn of_leg(job: &DeclaredJob, leg: &MatrixLeg) -> Vec<JobReason> {
    let Some(matrix) = job.strategy.as_ref().filter(|_| leg.named > 0) else {
        return Vec::new();
    };
    let matrix = matrix.under("matrix");
    let origin = match leg.added_by {
        Some(span) => (
            "This `include` item fits no combination, so it is a leg of its own.",
            span,
        ),
        None => ("It is a combination of the matrix's lists.", matrix.span),
    };
    let doubt = leg.doubt.iter().map(|waits| {
        JobReason::new(
            waiting("`exclude`", waits),
            matrix.under("exclude").span,
            true,
        )
    });
    let extensions = leg
        .extended_by
        .iter()
        .map(|&span| JobReason::new("This `include` item extends it.", span, false));
    doubt
        .chain([JobReason::new(origin.0, origin.1, false)])
        .chain(extensions)
        .collect()
}
