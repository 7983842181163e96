//! What the pull request runs of GitHub's workflows, by workflow.

use std::cmp::Reverse;

use fanout_actions::{ActionsJob, RunState, WorkflowFolder, WorkflowRun};
use fanout_syntax::{Diagnostic, Order, Verdict, counted, excerpt, thousands};

use super::Review;
use super::section::{ReviewRow, ReviewSection};
use crate::change::Change;
use crate::repository::Repository;
use crate::workflows::{EventAnswer, EventQuestion};

impl Review {
    /// It gives the errors of that run.
    pub(super) fn add_runs(
        &mut self,
        head: &Repository,
        change: &Change,
        question: &EventQuestion,
        folder: &WorkflowFolder,
    ) -> Vec<Diagnostic> {
        let answer = match question.answer(head, change, folder) {
            Ok(answer) => answer,
            Err(problem) => {
                self.missing
                    .push(format!("What GitHub's workflows run is unknown: {problem}"));
                return Vec::new();
            }
        };
        self.missing.extend(answer.caveats.iter().cloned());
        self.runs = Some(answer.report(folder));
        if change.base.is_some() || change.paths.is_some() {
            let title = match self.pull_request {
                Some(_) => "Beside the matrix",
                None => "This pull request",
            };
            let place = usize::from(self.section("pull-request").is_some());
            let sections = [Some(section(title, &answer, folder)), awaited(&answer)];
            self.sections
                .splice(place..place, sections.into_iter().flatten());
        }
        self.add_required_checks(head, change, &answer.run);
        answer.run.errors
    }
}

fn count(workflow: &WorkflowRun, state: RunState) -> usize {
    workflow
        .jobs
        .iter()
        .filter(|job| job.state == state)
        .count()
}

fn section(title: &str, answer: &EventAnswer, folder: &WorkflowFolder) -> ReviewSection {
    let all = answer.run.workflows.iter();
    let (repeats, mut shown): (Vec<_>, Vec<_>) =
        all.partition(|workflow| answer.is_repeat(workflow));
    // A workflow for other events is no news, but one that a filter stops is.
    shown.retain(|workflow| workflow.starts != Some(false) || workflow.is_for_the_event);
    shown.order_by_key(|workflow| {
        (
            workflow.starts == Some(false),
            Reverse(workflow.jobs.len() - count(workflow, RunState::Skipped)),
        )
    });
    let stopped = shown
        .iter()
        .filter(|workflow| workflow.starts == Some(false))
        .count();
    let repeated: usize = repeats
        .iter()
        .map(|workflow| count(workflow, RunState::Runs))
        .sum();
    let is_rejected = (shown.iter())
        .any(|workflow| workflow.starts != Some(false) && workflow.verdict != Verdict::Accepted);
    let sentences = [
        Some(match answer.run.may_start() {
            true if is_rejected => answer.summary(),
            true => format!("{}.", answer.run.summary()),
            false => "No workflow starts.".into(),
        }),
        (repeated > 0).then(|| {
            let jobs = counted(repeated, "job");
            format!("That counts {jobs} twice: the push to its branch runs the same again.")
        }),
        (stopped > 0 && answer.run.may_start())
            .then(|| format!("Filters stop {}.", counted(stopped, "more workflow"))),
        answer.assumptions(),
    ];
    let row = |workflow: &WorkflowRun| {
        let mut row = row(workflow, folder);
        let repeat = repeats.iter().find(|repeat| repeat.file == workflow.file);
        if let Some(event) = repeat.and_then(|repeat| repeat.side_event.as_ref()) {
            row.text += &format!("; the same again {event}");
        }
        row
    };
    ReviewSection {
        id: "runs",
        title: title.into(),
        summary: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
        rows: shown.into_iter().map(row).collect(),
        ..ReviewSection::default()
    }
}

fn row(workflow: &WorkflowRun, folder: &WorkflowFolder) -> ReviewRow {
    let label = folder.files[workflow.file].file_name.clone();
    if workflow.starts == Some(false) {
        let text = format!("not started: {}", workflow.reason.text);
        return ReviewRow {
            label,
            text,
            ..ReviewRow::default()
        };
    }
    let states = [RunState::Runs, RunState::Skipped, RunState::Unknown].into_iter();
    let counts = states.filter_map(|state| match (state, count(workflow, state)) {
        (_, 0) => None,
        (RunState::Runs, 1) => Some("1 job runs".into()),
        (RunState::Runs, count) => Some(format!("{} jobs run", thousands(count))),
        (_, count) => Some(format!("{} {}", thousands(count), state.name())),
    });
    let parts: Vec<_> = counts.chain(workflow.side_event.clone()).collect();
    ReviewRow {
        label,
        text: parts.join(", "),
        details: causes(workflow),
        ..ReviewRow::default()
    }
}

/// A line for each reason that skips jobs, or hides them for want of a file. The most common is first.
fn causes(workflow: &WorkflowRun) -> Vec<String> {
    let mut groups = Vec::<(&str, &ActionsJob, usize)>::new();
    let is_explained =
        |job: &&ActionsJob| job.state == RunState::Skipped || job.waits_for.is_empty();
    for job in workflow.jobs.iter().filter(is_explained) {
        let Some(cause) = job.cause() else { continue };
        match groups.iter_mut().find(|group| group.0 == &*cause.text) {
            Some(group) => group.2 += 1,
            None => groups.push((&cause.text, job, 1)),
        }
    }
    groups.order_by_key(|group| Reverse(group.2));
    let line = |(cause, job, count): (&str, &ActionsJob, usize)| {
        let others = (count > 1).then(|| format!(" and {} more", thousands(count - 1)));
        format!(
            "{} {}{}: {cause}",
            job.state.name(),
            excerpt(&job.id),
            others.unwrap_or_default()
        )
    };
    groups.into_iter().map(line).collect()
}

fn awaited(answer: &EventAnswer) -> Option<ReviewSection> {
    let mut values = answer.run.awaited();
    values.order_by_key(|value| Reverse(value.1));
    let row = |&(name, jobs): &(&str, usize)| ReviewRow {
        label: name.into(),
        text: counted(jobs, "job"),
        ..ReviewRow::default()
    };
    (!values.is_empty()).then(|| ReviewSection {
        id: "awaited",
        title: "Unknown until it runs".into(),
        summary: format!(
            "Jobs wait for {} that git does not have.",
            counted(values.len(), "value")
        ),
        rows: values.iter().map(row).collect(),
        ..ReviewSection::default()
    })
}
