//! What `fanout actions` prints for people.

use fanout_actions::{ActionsJob, JobReason, RunState, WorkflowFolder};
use fanout_engine::{EventAnswer, EventGridReport, WorkflowSpot};
use fanout_syntax::{Verdict, counted, shell_quote};

use crate::gate_io::block;
use crate::terminal::aligned;

pub(super) fn run_blocks(
    folder: &WorkflowFolder,
    answer: &EventAnswer,
    why: bool,
) -> Vec<Vec<String>> {
    let run = &answer.run;
    let lead = [answer.summary()].into_iter().chain(answer.assumptions());
    let (mut blocks, mut idle, mut repeats) = (vec![lead.collect()], Vec::new(), Vec::new());
    for workflow in &run.workflows {
        let name = &folder.files[workflow.file].source.name;
        let on_event = || Some(format!("on {}", workflow.event.as_ref()?));
        let mut heading = match (
            workflow.starts,
            workflow.side_event.clone().or_else(on_event),
        ) {
            (Some(false), _)
                if run.workflows.len() > 1 && folder.files[workflow.file].is_only_called() =>
            {
                continue;
            }
            (Some(false), _) => {
                idle.push(vec![name.clone(), workflow.reason.text.to_string()]);
                continue;
            }
            (_, Some(event)) if answer.is_repeat(workflow) && !why => {
                repeats.push(format!("{name} runs the same jobs again {event}."));
                continue;
            }
            (None, _) => format!("{name} may start: {}", workflow.reason.text),
            (_, Some(event)) => format!("{name}, {event}"),
            (_, None) => name.clone(),
        };
        if workflow.verdict != Verdict::Accepted {
            heading += &format!(" ({})", workflow.verdict.on("it"));
        }
        let rows: Vec<_> = workflow
            .jobs
            .iter()
            .map(|job| row(folder, job, why))
            .collect();
        let mut lines = Vec::new();
        for (line, job) in aligned(&rows).into_iter().zip(&workflow.jobs) {
            lines.push(line);
            let reasons = job.reasons.iter().filter(|_| why);
            lines.extend(reasons.map(|reason| format!("    {}", placed(folder, reason))));
        }
        blocks.push(block(&heading, lines));
    }
    blocks.push(repeats);
    blocks.push(block("Not started", aligned(&idle)));
    let awaited = run
        .awaited()
        .into_iter()
        .map(|(name, jobs)| vec![flag(name), counted(jobs, "job")]);
    blocks.push(block("Awaited", aligned(&awaited.collect::<Vec<_>>())));
    blocks
}

fn flag(name: &str) -> String {
    match name {
        fanout_actions::CHANGED_PATHS => "--file PATHS".into(),
        _ => format!("--set {}=VALUE", shell_quote(name)),
    }
}

fn placed(folder: &WorkflowFolder, reason: &JobReason) -> String {
    let source = folder.source(reason.span.source);
    format!("{} ({})", reason.text, source.locate(reason.span.start))
}

fn row(folder: &WorkflowFolder, job: &ActionsJob, why: bool) -> Vec<String> {
    let detail = match job.cause().filter(|_| !why) {
        Some(reason) => placed(folder, reason),
        None => job.runner(),
    };
    vec![job.state.name().into(), job.name.clone(), detail]
}

pub(super) fn grid_blocks(report: &EventGridReport) -> Vec<Vec<String>> {
    let mut blocks = Vec::new();
    for legs in report
        .legs
        .chunk_by(|left, right| left.workflow == right.workflow)
    {
        let header = report
            .events
            .iter()
            .cloned()
            .chain([legs[0].workflow.clone()]);
        let mut rows = vec![header.collect::<Vec<_>>()];
        rows.extend(legs.iter().map(|leg| {
            let marks = report.events.iter().map(|event| match leg.states[event] {
                RunState::Runs => "yes".to_owned(),
                RunState::Unknown => "?".to_owned(),
                RunState::Skipped => "-".to_owned(),
            });
            marks.chain([leg.name.clone()]).collect()
        }));
        blocks.push(aligned(&rows));
    }
    let hint = if report.blind_spots.is_empty() {
        ""
    } else {
        " See --blind-spots."
    };
    let legs = counted(report.legs.len(), "leg");
    blocks.push(vec![
        format!(
            "{legs}, with {} as the default branch. A ? waits for a value: see --event.",
            report.branch
        ),
        format!("{}{hint}", report.summary()),
    ]);
    blocks
}

pub(super) fn spot_blocks(report: &EventGridReport, shows_gaps: bool) -> Vec<Vec<String>> {
    let describe = |spot: &WorkflowSpot| {
        let kind = if spot.serious { "hole" } else { "gap" };
        let place = spot
            .location
            .as_ref()
            .map(|at| format!(" ({}:{}:{})", at.file, at.line, at.column));
        let heading = format!(
            "{kind}[{}]: {}{}",
            spot.code,
            spot.workflow,
            place.unwrap_or_default()
        );
        let jobs = spot.jobs.iter().map(|name| format!("- {name}"));
        block(
            &heading,
            jobs.chain([spot.message.clone(), spot.help.clone()]),
        )
    };
    let (shown, hidden): (Vec<_>, Vec<_>) = report
        .blind_spots
        .iter()
        .partition(|spot| spot.serious || shows_gaps);
    let hint = if hidden.is_empty() {
        ""
    } else {
        " --gaps lists those."
    };
    let summary = format!(
        "With {} as the default branch: {}{hint}",
        report.branch,
        report.summary()
    );
    shown
        .into_iter()
        .map(describe)
        .chain([vec![summary]])
        .collect()
}
