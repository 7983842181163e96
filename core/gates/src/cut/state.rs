//! The state of one leg: the first that holds of green, pending, red, skipped and absent.

use super::run::{Job, Run};
use crate::report::{CutLeg, LegState};
use crate::words::quoted;

/// `runs` are the workflow's runs that count, newest first. Also gives a warning.
pub(super) fn judge(
    workflow: &str,
    job: &str,
    runs: &[&Run],
    absence: &str,
) -> (CutLeg, Option<String>) {
    let completed = runs.iter().filter(|run| run.is_completed());
    let seen: Vec<(&Run, &Job)> = completed
        .filter_map(|&run| Some((run, run.job(job)?)))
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
        workflow: workflow.to_owned(),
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

fn failure(job: &Job) -> String {
    match job.conclusion.as_str() {
        "" => "Has no conclusion in the completed".to_owned(),
        "failure" => "Failed in".to_owned(),
        conclusion => format!("Concluded {} in", quoted(conclusion)),
    }
}
