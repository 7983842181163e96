//! The state of one leg: the first that holds of green, pending, red, skipped and absent.

use crate::evidence::{JobRecord, RunRecord};
use crate::files::CandidateWorkflow;
use crate::report::{CutLeg, LegState};
use crate::words::quoted;

/// Judges the workflow's job with the index `leg`, and gives a warning if it was red later.
///
/// `runs` are the workflow's runs that count, newest first. `absence` is the reason if none has it.
pub(super) fn judge(
    workflow: &CandidateWorkflow,
    leg: usize,
    runs: &[&RunRecord],
    absence: &str,
) -> (CutLeg, Option<String>) {
    let job = &workflow.jobs[leg];
    let completed = runs
        .iter()
        .filter(|run| run.is_completed() && !run.has_stale_jobs());
    let seen: Vec<(&RunRecord, &JobRecord)> = completed
        .filter_map(|&run| Some((run, deciding_job(run, workflow, leg)?)))
        .collect();
    let green = seen.iter().position(|(_, job)| job.conclusion == "success");
    let red = seen.iter().position(|(_, job)| job.is_red());
    let under_way = runs.iter().copied().find(|run| !run.is_completed());
    let (state, run, verb) = match (green, under_way, red) {
        (Some(at), ..) => (LegState::Green, Some(seen[at].0), "Succeeded in".to_owned()),
        (_, Some(run), _) => (LegState::Pending, Some(run), "Waits for".to_owned()),
        (.., Some(at)) => (LegState::Red, Some(seen[at].0), failure(seen[at].1)),
        _ if seen.is_empty() => (LegState::Absent, None, String::new()),
        _ => (LegState::Skipped, Some(seen[0].0), "Skipped in".to_owned()),
    };
    let leg = CutLeg {
        workflow: workflow.file.clone(),
        job: job.to_owned(),
        state,
        run: run.map(|run| run.id.to_string()),
        reason: match run {
            Some(run) => format!("{verb} {} run {}.", run.event, run.id),
            None => absence.to_owned(),
        },
    };
    let warning = green
        .zip(red)
        .filter(|(green, red)| red < green)
        .map(|(green, red)| {
            let (job, green, red) = (quoted(job), seen[green].0.id, seen[red].0.id);
            format!("{job} is green in run {green}, but was red in the newer run {red}.")
        });
    (leg, warning)
}

/// The latest attempt of a leg's job. Of several jobs with its name, the worst counts.
fn deciding_job<'a>(
    run: &'a RunRecord,
    workflow: &CandidateWorkflow,
    leg: usize,
) -> Option<&'a JobRecord> {
    let (name, listed) = (&workflow.jobs[leg], &workflow.listed_names[leg]);
    let fitting = || run.jobs.iter().filter(|job| fits(job, name, listed));
    let is_named = |job: &JobRecord| job.name == *name || job.name == *listed;
    let job = fitting().max_by_key(|job| (job.attempt_number(), is_named(job), job.badness()))?;
    if job.name == *name || job.conclusion != "success" {
        return Some(job);
    }
    // GitHub has cut the name, so every leg that is cut to the same name needs a job of its own.
    let legs = workflow
        .listed_names
        .iter()
        .filter(|other| *other == listed);
    let jobs = fitting().filter(|other| other.name == job.name && other.attempt == job.attempt);
    (jobs.count() >= legs.count()).then_some(job)
}

/// `listed` is `name` as GitHub lists it. A skipped matrix job keeps its expressions in its name.
pub(super) fn fits(job: &JobRecord, name: &str, listed: &str) -> bool {
    job.name == name
        || job.name == listed
        || (job.conclusion == "skipped" && fits_template(&job.name, name).is_some())
}

fn fits_template(template: &str, name: &str) -> Option<()> {
    let (head, mut template) = template.split_once("${{")?;
    let mut rest = name.strip_prefix(head)?;
    loop {
        let after = template.split_once("}}")?.1;
        let Some((literal, more)) = after.split_once("${{") else {
            return rest.ends_with(after).then_some(());
        };
        (rest, template) = (rest.split_once(literal)?.1, more);
    }
}

fn failure(job: &JobRecord) -> String {
    match job.conclusion.as_str() {
        "" => "Has no conclusion in the completed".to_owned(),
        "failure" => "Failed in".to_owned(),
        conclusion => format!("Concluded {} in", quoted(conclusion)),
    }
}
