//! The grid of legs against events, with its blind spots and the drift of the gates' files.

use std::collections::BTreeMap;

use fanout_actions::{EventGrid, RunState, UsualEvent, WorkflowFolder};
use fanout_gates::{GateResult, listed_candidates, listed_legs};
use fanout_syntax::{Order, VERSION, Verdict, counted, keyed};

use super::blind_spots::{WorkflowSpot, late_legs};
use super::drift::Comparison;
use crate::document_kind::KnownPath;
use crate::report::{DiagnosticReport, diagnostic_reports};
use crate::repository::Repository;
use crate::source_lookup::Location;

fanout_syntax::reports! {
    pub struct EventGridReport {
        pub version: u32,
        pub verdict: Verdict,
        /// The default branch that the events suppose.
        pub branch: String,
        pub events: Vec<String>,
        pub legs: Vec<EventGridLeg>,
        /// The holes first, then the gaps.
        pub blind_spots: Vec<WorkflowSpot>,
        pub diagnostics: Vec<DiagnosticReport>,
    }

    pub struct EventGridLeg {
        pub workflow: String,
        pub id: String,
        pub name: String,
        /// By the name of each event.
        pub states: BTreeMap<String, RunState>,
        pub location: Location,
    }
}

impl EventGridReport {
    /// How many blind spots there are, in a sentence.
    pub fn summary(&self) -> String {
        let holes = self.blind_spots.iter().filter(|spot| spot.serious).count();
        match (holes, self.blind_spots.len() - holes) {
            (0, 0) if self.verdict == Verdict::Unknown => "The blind spots are unknown.".into(),
            (0, 0) => "No blind spot was found.".into(),
            (holes, 0) => format!("{}.", counted(holes, "hole")),
            (0, gaps) => format!(
                "No hole, and {} that may be deliberate.",
                counted(gaps, "gap")
            ),
            (holes, gaps) => format!(
                "{}, and {} that may be deliberate.",
                counted(holes, "hole"),
                counted(gaps, "gap")
            ),
        }
    }
}

impl Repository {
    /// The candidate legs and the lanes are compared with the workflows, unless either is a
    /// sample. `is_whole` says that the folder holds all the repository's workflows.
    pub(crate) fn workflow_spots(
        &self,
        folder: &WorkflowFolder,
        grid: &EventGrid,
        is_whole: bool,
    ) -> GateResult<Vec<WorkflowSpot>> {
        let first = folder
            .files
            .first()
            .and_then(|file| self.text(self.path_of(file.source.id)?));
        let uses_samples = first.is_some_and(|text| text.is_sample());
        let given = |path| {
            self.text(path)
                .filter(|text| !text.is_sample() && !uses_samples)
                .map(|text| text.gate_input())
        };
        let candidates = given(KnownPath::CANDIDATE_LEGS)
            .map(listed_candidates)
            .transpose()?;
        let lanes = given(KnownPath::LANES).map(listed_legs).transpose()?;
        let mut blind_spots = late_legs(folder, grid, candidates.as_deref());
        if (candidates.is_some() || lanes.is_some()) && !grid.is_cut_short {
            let comparison = Comparison::new(folder, grid, is_whole);
            blind_spots.extend(comparison.candidates(&candidates.unwrap_or_default()));
            blind_spots.extend(comparison.lanes(&lanes.unwrap_or_default()));
        }
        blind_spots.order_by_key(|spot| !spot.serious);
        Ok(blind_spots)
    }

    pub fn event_grid_report(
        &self,
        folder: &WorkflowFolder,
        grid: &EventGrid,
        is_whole: bool,
    ) -> GateResult<EventGridReport> {
        let blind_spots = self.workflow_spots(folder, grid, is_whole)?;
        let events = || UsualEvent::ALL.iter().map(|event| event.name().to_owned());
        let legs = grid.legs.iter().map(|leg| EventGridLeg {
            workflow: folder.files[leg.file].source.name.clone(),
            id: leg.job.id.clone(),
            name: leg.job.name.clone(),
            states: keyed(events().zip(leg.states.iter().copied())),
            location: Location::new(folder, leg.job.span),
        });
        Ok(EventGridReport {
            version: VERSION,
            verdict: Verdict::of(&grid.errors),
            branch: grid.branch.clone(),
            events: events().collect(),
            legs: legs.collect(),
            blind_spots,
            diagnostics: diagnostic_reports(folder, &grid.errors),
        })
    }
}
