//! The release cut: every candidate leg must have been seen green on the exact commit.
//!
//! It fails closed. Evidence that cannot be read is an error, and where two pieces disagree the
//! worse one counts.

mod commands;
pub(crate) mod evidence;
mod pages;
mod run;
mod state;

use fanout_syntax::{VERSION, counted, limits, listed};

use self::evidence::Evidence;
use self::run::Run;
use crate::files::{CandidateLegs, CandidateWorkflow};
use crate::input::{GateInput, GateResult};
use crate::report::{CutLeg, CutReport, LegState, PassedOverRun};
use crate::words::quoted;

pub fn check_cut(legs: GateInput, sha: &str, evidence: &[GateInput]) -> GateResult<CutReport> {
    let candidates = CandidateLegs::read(legs)?;
    check_sha(sha)?;
    let Evidence { runs, mut warnings } = Evidence::read(evidence)?;
    afford(legs, &candidates, &runs)?;
    let mut counting = Vec::new();
    let mut passed_over = Vec::new();
    for run in &runs {
        match run
            .objection(sha)
            .or_else(|| unlisted_workflow(run, &candidates))
        {
            None => counting.push(run),
            Some(reason) => passed_over.push(PassedOverRun {
                run: run.id.to_string(),
                workflow: run.workflow.clone(),
                reason,
            }),
        }
    }
    warnings.extend(counting.iter().filter_map(|run| run.gap()));
    let legs = judge_legs(&candidates, &counting, &passed_over, &mut warnings);
    Ok(CutReport {
        version: VERSION,
        green: legs.iter().all(|leg| leg.state == LegState::Green),
        summary: summary(&legs),
        sha: sha.to_owned(),
        dispatch: commands::dispatch(&legs, sha),
        watch: commands::watch(&legs),
        collect: commands::collect(&candidates, sha),
        legs,
        passed_over,
        warnings,
    })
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

fn afford(legs: GateInput, candidates: &CandidateLegs, runs: &[Run]) -> GateResult<()> {
    let jobs: usize = candidates
        .workflows
        .iter()
        .map(|workflow| workflow.jobs.len())
        .sum();
    let limit = limits::MATCHING_STEPS;
    if jobs as u64 * runs.iter().map(Run::cost).sum::<u64>() <= limit {
        return Ok(());
    }
    Err(legs.error(
        format!("matching its jobs against the evidence passes the limit of {limit} steps"),
        "Collect only the runs of the candidate.",
    ))
}

fn unlisted_workflow(run: &Run, candidates: &CandidateLegs) -> Option<String> {
    let file = run.workflow.as_ref()?;
    let listed = candidates
        .workflows
        .iter()
        .any(|workflow| workflow.is(file));
    (!listed).then(|| "Its workflow has no candidate leg.".to_owned())
}

fn judge_legs(
    candidates: &CandidateLegs,
    counting: &[&Run],
    passed_over: &[PassedOverRun],
    warnings: &mut Vec<String>,
) -> Vec<CutLeg> {
    let has_leg = |run: &Run, workflow: &CandidateWorkflow| {
        workflow.jobs.iter().any(|job| run.job(job).is_some())
    };
    // A run that names no file is known by its jobs, or else might be any workflow's.
    let unplaced = |run: &&Run| {
        run.workflow.is_none() && !candidates.workflows.iter().any(|one| has_leg(run, one))
    };
    let unplaced: Vec<bool> = counting.iter().map(unplaced).collect();
    let mut legs = Vec::new();
    for workflow in &candidates.workflows {
        let belongs = |(run, unplaced): &(&&Run, &bool)| match &run.workflow {
            Some(file) => workflow.is(file),
            None => **unplaced || has_leg(run, workflow),
        };
        let own = counting.iter().zip(&unplaced).filter(belongs);
        let own: Vec<&Run> = own.map(|(run, _)| *run).collect();
        let absence = absence(workflow, &own, passed_over);
        for job in &workflow.jobs {
            let (leg, warning) = state::judge(&workflow.file, job, &own, &absence);
            legs.push(leg);
            warnings.extend(warning);
        }
    }
    legs
}

fn absence(workflow: &CandidateWorkflow, own: &[&Run], passed_over: &[PassedOverRun]) -> String {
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

fn summary(legs: &[CutLeg]) -> String {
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
        [] => format!("The cut may go ahead: {} of {all} green.", legs.len()),
        _ => format!("The cut is refused: {} of {all}.", listed(&lacking, "and")),
    }
}
