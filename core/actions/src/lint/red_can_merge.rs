//! A job fails, and the gate after it passes: GitHub counts a skipped check as a passed one.

use fanout_syntax::{Code, Diagnostic, Fix, Node, Span, Style};

use crate::event::UsualEvent;
use crate::limits::Effort;
use crate::merge::{Failure, Gate, Outcome, Survey, ancestors, gates, only_echoes};
use crate::workflow::{DeclaredJob, WorkflowFile};

const FAILING_STEP: &str = "a step `exit 1` with `if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')`";

pub(super) fn check(survey: &Survey, index: usize, gates: &[Gate]) -> Vec<Diagnostic> {
    if gates.is_empty() || is_guarded_by_caller(survey, index) {
        return Vec::new();
    }
    let mut found = for_event(survey, index, gates, "");
    let reads_event = |gate: &Gate| {
        let job = &survey.folder.files[index].jobs[gate.job];
        let mut conditions = (job.steps().iter().map(|step| step.get("if"))).chain([job.get("if")]);
        conditions.any(|node| {
            node.and_then(Node::as_text)
                .is_some_and(|text| text.contains("github."))
        })
    };
    let has_queue = survey.repository.rules.is_some_and(|rules| rules.has_queue);
    let others = [
        Some((UsualEvent::Fork, " from a fork")),
        has_queue.then_some((UsualEvent::MergeQueue, " in the merge queue")),
    ];
    for (event, place) in others.into_iter().flatten() {
        if found.is_empty() && gates.iter().any(reads_event) {
            found = for_event(&survey.under(event), index, gates, place);
        }
    }
    found
}

/// `place` says where the failure shows, if not in every pull request.
fn for_event(survey: &Survey, index: usize, gates: &[Gate], place: &str) -> Vec<Diagnostic> {
    let (file, effort) = (&survey.folder.files[index], Effort::default());
    let mut is_tried: Vec<_> = survey.standings[index]
        .iter()
        .map(|job| !job.may_run)
        .collect();
    let mut found = Vec::new();
    for gate in gates {
        let witness = gate.guarded.iter().find_map(|&job| {
            effort.spend(64 * file.jobs.len(), file.on).ok()?;
            if std::mem::replace(&mut is_tried[job], true) {
                return None;
            }
            let failure = Failure::of(survey, index, job, &effort);
            let passes = failure
                .checks(gates)
                .iter()
                .all(|check| check.1 == Ok(true));
            passes.then_some((job, failure.outcomes))
        });
        found.extend(witness.map(|(job, outcomes)| warning(file, gate, job, &outcomes, place)));
    }
    found
}

/// A job that fails here fails the call, which a gate of the caller may see.
fn is_guarded_by_caller(survey: &Survey, index: usize) -> bool {
    (survey.folder.files.iter().enumerate()).any(|(at, caller)| {
        let calls = |job: usize| survey.folder.callee(&caller.jobs[job]) == Some(index);
        (0..caller.jobs.len()).any(calls) && {
            let gates = gates(survey, at);
            gates
                .iter()
                .flat_map(|gate| &gate.guarded)
                .any(|&job| calls(job))
        }
    })
}

fn warning(
    file: &WorkflowFile,
    gate: &Gate,
    failed: usize,
    outcomes: &[Outcome],
    place: &str,
) -> Diagnostic {
    let (job, cause) = (&file.jobs[gate.job], &file.jobs[failed].id);
    let id = &job.id;
    let parents = || job.needs.iter().map(|need| need.0);
    let skipped_parent = parents().find(|&parent| {
        outcomes[parent] == Outcome::Skipped && ancestors(file, [parent]).contains(&failed)
    });
    let is_parent = parents().any(|parent| parent == failed);
    let mut fix = None;
    let (span, story, help) = if outcomes[gate.job] == Outcome::Skipped {
        let help = if !gate.only_judges {
            format!(
                "Require `{cause}` too, or require one job with `if: always()` that judges both."
            )
        } else if only_echoes(job) {
            format!("Add `if: always()` to `{id}`, and {FAILING_STEP}.")
        } else if job.condition.is_some() {
            "Make this `if` just `always()`, so that the steps see the failure.".into()
        } else {
            fix = run_always(file, gate.job);
            format!("Add `if: always()` to `{id}`, so that its steps see the failure.")
        };
        let span = job
            .condition
            .as_ref()
            .map_or(job.span, |condition| condition.span);
        (span, format!("`{id}` is skipped, and a skip passes"), help)
    } else if !is_parent && !only_echoes(job) && gate.only_judges {
        let between =
            skipped_parent.map(|parent| format!("`{}` is skipped, and ", file.jobs[parent].id));
        fix = add_need(job, cause);
        (
            job.get("needs").map_or(job.span, |needs| needs.span),
            format!("{}`{id}` passes", between.unwrap_or_default()),
            format!("Add `{cause}` to the `needs` of `{id}`, and judge its result too."),
        )
    } else {
        let story = format!("`{id}` runs, does not act on that, and passes");
        (job.span, story, format!("Give `{id}` {FAILING_STEP}."))
    };
    let message = match gate.is_guess {
        true => format!("red can merge{place} if this check is required: `{cause}` fails, {story}"),
        false => format!("red can merge{place}: `{cause}` fails, {story}"),
    };
    Diagnostic::new(Code::RedCanMerge, span, message, help).with_fix(fix)
}

/// Puts `if: always()` before the first key of a job that has no `if`.
fn run_always(file: &WorkflowFile, job: usize) -> Option<Fix> {
    let body = &file.get("jobs")?.pairs().get(job)?.value;
    let first = body.pairs().first()?.key.span;
    let line = file.source.line_at(first.start);
    let indent = file.source.slice(Span {
        end: first.start,
        ..line
    });
    let newline = if file.source.text.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    (body.style == Style::Block && body.get("if").is_none() && indent.trim().is_empty()).then(
        || {
            let text = format!("if: always(){newline}{indent}");
            // A gate that then runs may object to parents that are skipped on purpose.
            Fix::replace("Add `if: always()`", first.at_start(), text).guess()
        },
    )
}

fn add_need(job: &DeclaredJob, id: &str) -> Option<Fix> {
    let needs: &Node = job
        .get("needs")
        .filter(|needs| needs.style == Style::Flow)?;
    let first = needs.items().first()?.span.at_start();
    Some(Fix::replace(format!("Add `{id}` to `needs`"), first, format!("{id}, ")).guess())
}
