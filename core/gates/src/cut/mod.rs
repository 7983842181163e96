//! The release cut: every candidate leg must have been seen green on the exact commit.
//!
//! It fails closed. Evidence that cannot be read is an error, and evidence that is partial or
//! disagrees with itself refuses the cut.

mod commands;
mod counting;
mod state;

use fanout_syntax::{VERSION, counted, limits, listed};

use self::counting::{CountingRuns, objection};
use crate::evidence::{Evidence, RunRecord};
use crate::files::{CandidateLegs, CandidateWorkflow};
use crate::input::{GateInput, GateResult};
use crate::report::{CutLeg, CutReport, LegState, PassedOverRun};
use crate::words::quoted;

const SHARED_NAME: &str = "Another candidate workflow has a job of this name, and `gh run view` \
    does not say which workflow ran. Collect the runs with `gh api`.";

pub fn check_cut(legs: GateInput, sha: &str, evidence: &[GateInput]) -> GateResult<CutReport> {
    let candidates = legs.read(CandidateLegs::read)?;
    check_sha(sha)?;
    let evidence = read_evidence(evidence)?;
    let (runs, unlisted): (Vec<_>, Vec<_>) =
        evidence.runs().into_iter().partition(|run| run.is_listed);
    check_matching_cost(legs, &candidates, &runs)?;
    let mut counting = Vec::new();
    let mut passed_over = Vec::new();
    for run in runs {
        match objection(run, sha, &candidates) {
            None => counting.push(run),
            Some(reason) => passed_over.push(PassedOverRun {
                run: run.id.to_string(),
                workflow: run.workflow_file.clone(),
                reason,
            }),
        }
    }
    let evidence_faults = evidence.faults();
    let mut warnings = evidence_faults.clone();
    warnings.extend(unjoined(&counting, &unlisted));
    let counting = CountingRuns::new(&candidates, &counting);
    let legs = judge_legs(&candidates, &counting, &passed_over, &mut warnings);
    warnings.extend(candidates.note.clone());
    Ok(CutReport {
        version: VERSION,
        green: evidence_faults.is_empty() && legs.iter().all(|leg| leg.state == LegState::Green),
        summary: summary(&legs, &evidence_faults),
        sha: sha.to_owned(),
        dispatch: commands::dispatch(&legs, sha),
        watch: commands::watch(&legs),
        collect: commands::collect(&candidates, sha),
        legs,
        passed_over,
        warnings,
        evidence_faults,
    })
}

fn read_evidence(inputs: &[GateInput]) -> GateResult<Evidence> {
    let evidence = Evidence::read(inputs)?;
    match evidence.uncounted_file() {
        None => Ok(evidence),
        Some(file) => Err(GateInput::new(file, "").error(
            "its jobs must be a page with a `total_count`, or a missing one would go unseen",
            "Give the whole output of `gh api --paginate` for the jobs.",
        )),
    }
}

/// Warnings about jobs without their run, and about runs without their jobs.
fn unjoined(counting: &[&RunRecord], unlisted: &[&RunRecord]) -> Vec<String> {
    let ignored = unlisted.last().map(|run| {
        let jobs = counted(unlisted.iter().map(|run| run.jobs.len()).sum(), "job");
        format!(
            "Ignored {jobs} of runs that the evidence does not list, such as run {}. Add the page of runs.",
            run.id
        )
    });
    let bare = counting
        .iter()
        .filter(|run| run.is_completed() && run.jobs.is_empty());
    let bare = bare.map(|run| {
        format!(
            "Run {} counts, but the evidence has no job of its latest attempt. Collect its jobs.",
            run.id
        )
    });
    ignored.into_iter().chain(bare).collect()
}

fn check_sha(sha: &str) -> GateResult<()> {
    if sha.len() == 40
        && sha
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
    {
        return Ok(());
    }
    Err(GateInput::new("candidate", "").error(
        format!("{} is not 40 lower-case hex digits", quoted(sha)),
        "Give the release pull request's base commit in full, as `git rev-parse` prints it.",
    ))
}

fn check_matching_cost(
    legs: GateInput,
    candidates: &CandidateLegs,
    runs: &[&RunRecord],
) -> GateResult<()> {
    const FIXED_STEPS: u64 = 32;
    let jobs = runs.iter().flat_map(|run| &run.jobs);
    let steps_a_leg = runs.len() as u64 * FIXED_STEPS
        + jobs
            .map(|job| FIXED_STEPS + job.name.len() as u64)
            .sum::<u64>();
    let leg_count: usize = candidates
        .workflows
        .iter()
        .map(|workflow| workflow.jobs.len())
        .sum();
    let limit = limits::MATCHING_STEPS;
    if leg_count as u64 * steps_a_leg <= limit {
        return Ok(());
    }
    Err(legs.error(
        format!("matching its jobs against the evidence passes the limit of {limit} steps"),
        "Collect only the runs of the candidate.",
    ))
}

fn judge_legs(
    candidates: &CandidateLegs,
    counting: &CountingRuns,
    passed_over: &[PassedOverRun],
    warnings: &mut Vec<String>,
) -> Vec<CutLeg> {
    let mut legs = Vec::new();
    for workflow in &candidates.workflows {
        let own = counting.of(workflow);
        let absence = absence(workflow, &own, passed_over);
        let is_matched_by_name = own.iter().any(|run| run.workflow_file.is_none());
        for (at, name) in workflow.listed_names.iter().enumerate() {
            let (leg, warning) = if is_matched_by_name && counting.is_shared(workflow, name) {
                state::judge(workflow, at, &[], SHARED_NAME)
            } else {
                state::judge(workflow, at, &own, &absence)
            };
            legs.push(leg);
            warnings.extend(warning);
        }
    }
    legs
}

fn absence(
    workflow: &CandidateWorkflow,
    own: &[&RunRecord],
    passed_over: &[PassedOverRun],
) -> String {
    let near = passed_over
        .iter()
        .filter(|run| run.workflow.as_ref().is_none_or(|file| workflow.is(file)));
    let near: Vec<&str> = near.map(|run| &*run.run).collect();
    let lack = match own {
        [] => "No run of the workflow counts for this commit.",
        _ => "No run that counts has this job.",
    };
    match near[..] {
        [] => lack.to_owned(),
        _ => format!("{lack} Passed over: {}.", listed(&near, "and")),
    }
}

fn summary(legs: &[CutLeg], evidence_faults: &[String]) -> String {
    let tally = |state: LegState| {
        let number = legs.iter().filter(|leg| leg.state == state).count();
        (number > 0).then(|| format!("{number} {}", state.name()))
    };
    let states = [
        LegState::Red,
        LegState::Pending,
        LegState::Skipped,
        LegState::Absent,
    ];
    let lacking: Vec<String> = states.into_iter().filter_map(tally).collect();
    let all = counted(legs.len(), "leg");
    match lacking[..] {
        [] if !evidence_faults.is_empty() => {
            "The cut is refused: the evidence is partial, or disagrees with itself.".to_owned()
        }
        [] => format!("The cut may go ahead: {} of {all} green.", legs.len()),
        _ => format!("The cut is refused: {} of {all}.", listed(&lacking, "and")),
    }
}
