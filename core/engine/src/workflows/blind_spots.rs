//! Legs that first run after the merge.

use fanout_actions::{EventGrid, GridLeg, LateLeg, WorkflowFolder};
use fanout_gates::ListedJobs;

use super::drafts::draft_name;
use crate::report::Location;

fanout_syntax::reports! {
    /// Something that the workflows leave unchecked, or on which a gate's file disagrees with them.
    pub struct WorkflowSpot {
        /// A stable code, such as `after-merge`. `docs/actions.md` lists them.
        pub code: String,
        /// Whether it is a fault. The others are often deliberate.
        pub serious: bool,
        /// The workflow's file name.
        pub workflow: String,
        /// The names of the legs, which are all of one job if the workflow has them.
        pub jobs: Vec<String>,
        pub message: String,
        /// The cure.
        pub help: String,
        /// Where the job is declared.
        pub location: Option<Location>,
    }
}

/// A spot's code, whether it is serious, its message and its cure.
pub(super) type Wording<'a> = (&'a str, bool, &'a str, &'a str);

impl WorkflowSpot {
    pub(super) fn new(
        (code, serious, message, help): Wording,
        workflow: &str,
        jobs: Vec<String>,
    ) -> Self {
        Self {
            code: code.into(),
            serious,
            workflow: workflow.into(),
            jobs,
            message: message.into(),
            help: help.into(),
            location: None,
        }
    }

    /// Legs of one job with the same finding make one spot.
    pub(super) fn add_leg(
        spots: &mut Vec<Self>,
        wording: Wording,
        folder: &WorkflowFolder,
        leg: &GridLeg,
    ) {
        let mut spot = Self::new(wording, &folder.files[leg.file].file_name, Vec::new());
        spot.location = Some(Location::new(folder, leg.job.span));
        let is_same = |known: &Self| {
            (&known.location, &known.workflow, &known.message)
                == (&spot.location, &spot.workflow, &spot.message)
        };
        let place = spots.iter().rposition(is_same).unwrap_or_else(|| {
            spots.push(spot);
            spots.len() - 1
        });
        spots[place].jobs.push(leg.job.name.clone());
    }
}

/// Whether one of the lists names the leg, as any event shows it.
pub(super) fn is_listed(folder: &WorkflowFolder, leg: &GridLeg, lists: &[ListedJobs]) -> bool {
    let own = lists
        .iter()
        .filter(|list| list.workflow == folder.files[leg.file].file_name);
    let mut names = own.flat_map(|list| &list.jobs);
    names.any(|name| {
        leg.rows
            .iter()
            .flatten()
            .any(|row| row.may_be_named(name) || draft_name(row) == *name)
    })
}

pub(super) fn late_legs(
    folder: &WorkflowFolder,
    grid: &EventGrid,
    candidates: Option<&[ListedJobs]>,
) -> Vec<WorkflowSpot> {
    let mut spots = Vec::new();
    for leg in &grid.legs {
        let is_watched = candidates.map(|lists| is_listed(folder, leg, lists));
        if let Some(late) = leg.late {
            WorkflowSpot::add_leg(&mut spots, wording(late, is_watched), folder, leg);
        }
    }
    spots
}

fn wording(late: LateLeg, is_watched: Option<bool>) -> Wording<'static> {
    const EARLIER: &str = "Let a pull request run it, if that is too late.";
    match (late, is_watched) {
        (LateLeg::Release, _) => (
            "release-only",
            false,
            "It is meant for releases or deployments, so nothing tries it before one.",
            "Let a pull request run it without publishing, if a break would spoil a release.",
        ),
        (_, Some(true)) => (
            "after-merge",
            false,
            "No pull request runs it, so a break shows only after the merge. The cut asks for it.",
            EARLIER,
        ),
        (_, Some(false)) => (
            "unwatched-leg",
            late == LateLeg::Push,
            "No pull request runs it and the cut does not ask for it, so it can stay red unseen.",
            "List it in the candidate legs, or let a pull request run it.",
        ),
        (LateLeg::Push, None) => (
            "after-merge",
            true,
            "A push runs it and no pull request does, so a break shows only after the merge.",
            "Let a pull request run it, or list it in the candidate legs.",
        ),
        (LateLeg::Schedule, None) => (
            "schedule-only",
            false,
            "A schedule runs it and no pull request does, so a break shows only later.",
            EARLIER,
        ),
    }
}
