//! Where `candidate-legs.json` and `ci-lanes.json` no longer say what the workflows do.

use fanout_actions::{EventGrid, GridLeg, PossibleNames, RunState, WorkflowFolder};
use fanout_gates::ListedJobs;
use fanout_syntax::{Code, Diagnostic, excerpt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blind_spots::{ListedNames, WorkflowSpot};
use super::drafts::{CUT_EVENTS, LANE_EVENTS};

pub(super) struct Comparison<'a> {
    folder: &'a WorkflowFolder,
    grid: &'a EventGrid,
    is_whole: bool,
    names: PossibleNames,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(folder: &'a WorkflowFolder, grid: &'a EventGrid, is_whole: bool) -> Self {
        let names = folder.possible_names(None);
        Self {
            folder,
            grid,
            is_whole,
            names,
        }
    }

    pub(super) fn candidates(&self, lists: &[ListedJobs]) -> Vec<WorkflowSpot> {
        let mut spots = self.undefined(lists, "The cut asks for");
        let finding = |span| {
            Diagnostic::new(
                Code::UnlistedLeg,
                span,
                "The cut asks for other legs of this job, and not for this one",
                "Add it to the candidate legs.",
            )
        };
        let counts = |leg: &&GridLeg| {
            leg.late.is_none() && CUT_EVENTS.iter().any(|&event| leg.row(event).is_some())
        };
        let unlisted = self.unlisted_siblings(lists).into_iter().filter(counts);
        spots.extend(WorkflowSpot::of_legs(
            self.folder,
            unlisted.map(|leg| (leg, finding(leg.job.span))),
        ));
        spots
    }

    pub(super) fn lanes(&self, legs: &[ListedJobs]) -> Vec<WorkflowSpot> {
        let mut spots = self.undefined(legs, "The lanes have");
        let finding = |span| {
            Diagnostic::new(
                Code::UnlistedLeg,
                span,
                "The lanes have other legs of this job, and not this one",
                "Add it to its lane.",
            )
        };
        let unlisted = self.unlisted_siblings(legs).into_iter();
        spots.extend(WorkflowSpot::of_legs(
            self.folder,
            unlisted.map(|leg| (leg, finding(leg.job.span))),
        ));
        let mut running = FxHashSet::default();
        for leg in &self.grid.legs {
            let events = LANE_EVENTS
                .into_iter()
                .filter(|&event| leg.state(event) == RunState::Runs);
            running
                .extend(events.filter_map(|event| Some((leg.file, event, &leg.row(event)?.name))));
        }
        let mut by_event = FxHashMap::default();
        for (listed, file) in legs
            .iter()
            .filter_map(|listed| Some((listed, self.file(listed)?)))
        {
            let mut report = |serious: bool, message: String, jobs: Vec<String>| {
                let help = "Correct the leg's `on`, or the workflow.";
                let found =
                    Diagnostic::new(Code::LaneDrift, listed.span, message, help).note_if(!serious);
                spots.extend(
                    (!jobs.is_empty()).then(|| WorkflowSpot::new(&found, &listed.workflow, jobs)),
                );
            };
            for event in &listed.events {
                let possible = by_event
                    .entry(event)
                    .or_insert_with(|| self.folder.possible_names(Some(event)));
                let idle = listed
                    .jobs
                    .iter()
                    .filter(|name| self.names.has(file, name) && !possible.has(file, name));
                let message = format!(
                    "The lanes say that {} runs it, and the workflow never does",
                    excerpt(event)
                );
                report(true, message, idle.cloned().collect());
            }
            for event in LANE_EVENTS.into_iter().filter(|event| {
                listed
                    .events
                    .iter()
                    .all(|known| known != event.github_name())
            }) {
                let jobs = listed
                    .jobs
                    .iter()
                    .filter(|name| running.contains(&(file, event, *name)));
                let message = format!(
                    "The workflow runs it on {}, and the lanes do not say so",
                    event.github_name()
                );
                report(false, message, jobs.cloned().collect());
            }
        }
        spots
    }

    fn file(&self, list: &ListedJobs) -> Option<usize> {
        self.folder
            .asked()
            .iter()
            .position(|file| file.file_name == list.workflow)
    }

    /// The listed names that no workflow can produce.
    fn undefined(&self, lists: &[ListedJobs], who: &str) -> Vec<WorkflowSpot> {
        let spot = |list: &ListedJobs| {
            let (lack, jobs): (_, Vec<_>) = match self.file(list) {
                Some(file) if !self.folder.is_sound(file) => return None,
                Some(file) => (
                    "the workflow can give no job that name",
                    list.jobs
                        .iter()
                        .filter(|name| name.contains("${{") || !self.names.has(file, name))
                        .cloned()
                        .collect(),
                ),
                None if self.is_whole => ("there is no such workflow", list.jobs.clone()),
                None => return None,
            };
            let (message, help) = (
                format!("{who} it, and {lack}"),
                "Correct the name, or remove it.",
            );
            let found = Diagnostic::new(Code::UndefinedJob, list.span, message, help);
            (!jobs.is_empty()).then(|| WorkflowSpot::new(&found, &list.workflow, jobs))
        };
        lists.iter().filter_map(spot).collect()
    }

    /// The legs that are not listed, of jobs that have a listed leg.
    fn unlisted_siblings(&self, lists: &[ListedJobs]) -> Vec<&GridLeg> {
        let (names, legs) = (ListedNames::new(lists), self.grid.legs.iter());
        let (listed, mut others): (Vec<_>, Vec<_>) =
            legs.partition(|leg| names.has(self.folder, leg));
        let jobs: FxHashSet<_> = listed.iter().map(|leg| (leg.file, &leg.job.id)).collect();
        others.retain(|leg| jobs.contains(&(leg.file, &leg.job.id)));
        others
    }
}
