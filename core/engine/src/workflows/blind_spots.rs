//! Legs that first run after the merge.

use std::collections::{BTreeMap, BTreeSet};

use fanout_actions::{EventGrid, GridLeg, LateLeg, WorkflowFolder};
use fanout_gates::ListedJobs;
use fanout_syntax::shortened_job_name;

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
    pub(super) fn of_legs<'a>(
        folder: &WorkflowFolder,
        legs: impl IntoIterator<Item = (&'a GridLeg, Wording<'a>)>,
    ) -> Vec<Self> {
        let (mut spots, mut places) = (Vec::new(), BTreeMap::new());
        for (leg, wording) in legs {
            let place = *places
                .entry((leg.file, leg.job.span, wording.2))
                .or_insert_with(|| {
                    spots.push(Self {
                        location: Some(Location::new(folder, leg.job.span)),
                        ..Self::new(wording, &folder.files[leg.file].file_name, Vec::new())
                    });
                    spots.len() - 1
                });
            spots[place].jobs.push(leg.job.name.clone());
        }
        spots
    }
}

/// The names in a gate's file, by workflow, each as GitHub would list it.
pub(super) struct ListedNames<'a>(BTreeMap<&'a str, BTreeSet<String>>);

impl<'a> ListedNames<'a> {
    pub(super) fn new(lists: &'a [ListedJobs]) -> Self {
        let mut names = BTreeMap::<_, BTreeSet<_>>::new();
        for list in lists {
            let own = names.entry(&*list.workflow).or_default();
            own.extend(list.jobs.iter().cloned());
            own.extend(list.jobs.iter().filter_map(|name| shortened_job_name(name)));
        }
        Self(names)
    }

    /// Whether the leg is named, as any event shows it.
    pub(super) fn has(&self, folder: &WorkflowFolder, leg: &GridLeg) -> bool {
        let Some(names) = self.0.get(&*folder.files[leg.file].file_name) else {
            return false;
        };
        leg.rows.iter().flatten().any(|row| {
            names.contains(&draft_name(row))
                || match row.has_known_name() {
                    true => {
                        names.contains(&shortened_job_name(&row.name).unwrap_or(row.name.clone()))
                    }
                    false => names.iter().any(|name| row.may_be_named(name)),
                }
        })
    }
}

pub(super) fn late_legs(
    folder: &WorkflowFolder,
    grid: &EventGrid,
    candidates: Option<&[ListedJobs]>,
) -> Vec<WorkflowSpot> {
    let names = candidates.map(ListedNames::new);
    let late = grid.legs.iter().filter_map(|leg| {
        let late = leg.late?;
        let is_watched = names.as_ref().map(|names| names.has(folder, leg));
        Some((leg, wording(late, is_watched)))
    });
    WorkflowSpot::of_legs(folder, late)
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
        (LateLeg::Housekeeping, _) => (
            "housekeeping",
            false,
            "It looks like a bot, a scanner or a cache warmer, and no pull request runs it.",
            "Let a pull request run it, if it does check the code.",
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
            "Let a pull request or the merge queue run it.",
        ),
        (LateLeg::Schedule, None) => (
            "schedule-only",
            false,
            "A schedule runs it and no pull request does, so a break shows only later.",
            EARLIER,
        ),
    }
}
