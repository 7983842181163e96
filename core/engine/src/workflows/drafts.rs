//! First versions of `candidate-legs.json` and `ci-lanes.json`, as far as the workflows tell.

use std::collections::BTreeMap;

use fanout_actions::{ActionsJob, EventGrid, GridLeg, RunState, UsualEvent, WorkflowFolder};
use fanout_syntax::limits::GATE_ITEMS;
use fanout_syntax::{listed, thousands};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// The events whose runs count for a cut.
pub(super) const CUT_EVENTS: [UsualEvent; 3] =
    [UsualEvent::Push, UsualEvent::Schedule, UsualEvent::Dispatch];
pub(super) const LANE_EVENTS: [UsualEvent; 4] = [
    UsualEvent::PullRequest,
    UsualEvent::Push,
    UsualEvent::Schedule,
    UsualEvent::Dispatch,
];

#[derive(Serialize)]
struct CandidatesDraft<'a> {
    schema_version: u32,
    workflows: Vec<CandidateDraft<'a>>,
}

#[derive(Serialize)]
struct CandidateDraft<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    jobs: Vec<String>,
}

#[derive(Serialize)]
struct LanesDraft<'a> {
    schema_version: u32,
    lanes: Vec<LaneDraft<'a>>,
}

#[derive(Serialize)]
struct LaneDraft<'a> {
    workflow: &'a str,
    legs: Vec<LegDraft>,
}

#[derive(Serialize)]
struct LegDraft {
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    jobs: Vec<String>,
    on: BTreeMap<&'static str, bool>,
}

/// Every job that a push, a schedule or a dispatch may run. The error says why there is no draft.
pub fn candidate_legs_draft(folder: &WorkflowFolder, grid: &EventGrid) -> Result<String, String> {
    let workflows = by_file(folder, grid).filter_map(|(file, legs)| {
        let rows: Vec<_> = legs
            .iter()
            .filter_map(|leg| CUT_EVENTS.iter().find_map(|&event| leg.row(event)))
            .collect();
        (!rows.is_empty()).then(|| CandidateDraft {
            file,
            description: to_do(rows.iter().filter_map(|row| unfinished_name(row))),
            jobs: each_once(rows.iter().map(|row| draft_name(row))),
        })
    });
    let workflows: Vec<_> = workflows.collect();
    let count = workflows.iter().map(|workflow| workflow.jobs.len()).sum();
    written(
        &CandidatesDraft {
            schema_version: 1,
            workflows,
        },
        count,
        "a push, a schedule or a dispatch",
    )
}

/// A leg's `on` has only the events that certainly run it. The others are left to the user.
pub fn lanes_draft(folder: &WorkflowFolder, grid: &EventGrid) -> Result<String, String> {
    let lanes = by_file(folder, grid).map(|(workflow, legs)| LaneDraft {
        workflow,
        legs: legs.into_iter().filter_map(leg_draft).collect(),
    });
    let lanes: Vec<_> = lanes.filter(|lane| !lane.legs.is_empty()).collect();
    let count = lanes.iter().map(|lane| lane.legs.len()).sum();
    written(
        &LanesDraft {
            schema_version: 1,
            lanes,
        },
        count,
        "a pull request, a push, a schedule or a dispatch",
    )
}

fn leg_draft(leg: &GridLeg) -> Option<LegDraft> {
    let rows = || LANE_EVENTS.iter().filter_map(|&event| leg.row(event));
    let under = |state| {
        LANE_EVENTS
            .into_iter()
            .filter(move |&event| leg.state(event) == state)
    };
    let doubts = under(RunState::Unknown).map(|event| {
        let cause = leg.row(event).map_or("the job's matrix".into(), cause);
        format!(
            "add `{}` to `on`, with selectors: it depends on {cause}",
            event.github_name()
        )
    });
    Some(LegDraft {
        name: draft_name(rows().next()?),
        description: to_do(rows().filter_map(unfinished_name).take(1).chain(doubts)),
        jobs: each_once(rows().map(draft_name)),
        on: under(RunState::Runs)
            .map(|event| (event.github_name(), true))
            .collect(),
    })
}

fn by_file<'a>(
    folder: &'a WorkflowFolder,
    grid: &'a EventGrid,
) -> impl Iterator<Item = (&'a str, Vec<&'a GridLeg>)> {
    let files = grid.legs.chunk_by(|left, right| left.file == right.file);
    files.map(|legs| {
        (
            &*folder.files[legs[0].file].file_name,
            legs.iter().collect(),
        )
    })
}

/// A name that is not known keeps a `${{ }}`, so that no cut passes before it is filled in.
pub(super) fn draft_name(job: &ActionsJob) -> String {
    match job.has_known_name() || job.name.contains("${{") {
        true => job.name.trim().into(),
        false => format!("{} ${{{{ legs }}}}", job.name.trim()),
    }
}

fn unfinished_name(job: &ActionsJob) -> Option<String> {
    let task = || {
        format!(
            "replace `{}` with the names of its legs, which depend on {}",
            draft_name(job),
            cause(job)
        )
    };
    (!job.has_known_name()).then(task)
}

fn cause(job: &ActionsJob) -> String {
    match job.waits_for.is_empty() {
        true => "a workflow that was not read".into(),
        false => listed(&job.waits_for, "and"),
    }
}

fn to_do(tasks: impl Iterator<Item = String>) -> String {
    let tasks = each_once(tasks);
    if tasks.is_empty() {
        String::new()
    } else {
        format!("TODO: {}.", tasks.join("; "))
    }
}

fn each_once(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    items.filter(|item| seen.insert(item.clone())).collect()
}

fn written(draft: &impl Serialize, jobs: usize, events: &str) -> Result<String, String> {
    match jobs {
        0 => Err(format!(
            "no job of these workflows runs on {events}, so there is nothing to list"
        )),
        1..=GATE_ITEMS => serde_json::to_string_pretty(draft)
            .map(|text| text + "\n")
            .map_err(|error| error.to_string()),
        _ => Err(format!(
            "{} legs pass a gate file's limit of {}. Name fewer workflows",
            thousands(jobs),
            thousands(GATE_ITEMS)
        )),
    }
}
