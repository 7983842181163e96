//! Whether a workflow can give a job a certain name.

use std::collections::BTreeSet;

use crate::event::RunFacts;
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, FolderRun, cut_name};

/// The jobs that may run when nothing but the event's name is known.
pub struct PossibleNames(Vec<FolderRun>);

impl WorkflowFolder {
    /// `event` is GitHub's name for one, or none for each that the workflows have.
    pub fn possible_names(&self, event: Option<&str>) -> PossibleNames {
        let triggers = self.asked().iter().flat_map(|file| &file.triggers);
        let events: BTreeSet<_> = triggers
            .map(|trigger| &*trigger.event)
            .filter(|name| event.is_none_or(|event| event == *name))
            .collect();
        let run = |event: &str| {
            let mut facts = RunFacts::default();
            facts.name_event(event);
            self.run(&facts)
        };
        PossibleNames(events.into_iter().map(run).collect())
    }
}

impl PossibleNames {
    pub fn has(&self, file: usize, name: &str) -> bool {
        let mut rows = self.0.iter().flat_map(FolderRun::live_jobs);
        rows.any(|(at, job)| at == file && job.may_be_named(name))
    }
}

impl ActionsJob {
    /// Whether GitHub shows it under exactly `name`.
    pub fn has_known_name(&self) -> bool {
        !self.is_whole_job && !self.name.contains("${{")
    }

    /// Each `${{ … }}` may be any text, and a row whose legs are not listed may have more after it.
    pub fn may_be_named(&self, name: &str) -> bool {
        if self.has_known_name() {
            return self.name == name || cut_name(&self.name) == cut_name(name);
        }
        let mut pieces = self.name.split("${{");
        let first = pieces.next().unwrap_or("");
        let pieces: Vec<_> = pieces
            .map(|piece| piece.split_once("}}").map_or("", |piece| piece.1))
            .collect();
        let is_cut = name.ends_with("...") || self.name.ends_with("...");
        let Some(mut rest) = name.strip_prefix(first) else {
            return is_cut && first.starts_with(name.trim_end_matches('.'));
        };
        let ends_well = |rest: &str| {
            rest.is_empty()
                || (self.is_whole_job && (rest.starts_with(" (") || rest.starts_with(" / ")))
        };
        let Some((last, middle)) = pieces.split_last() else {
            return ends_well(rest);
        };
        for piece in middle {
            match rest.split_once(piece) {
                Some((_, after)) => rest = after,
                None => return is_cut,
            }
        }
        is_cut
            || rest.ends_with(last)
            || rest
                .match_indices(last)
                .any(|(at, _)| ends_well(&rest[at + last.len()..]))
    }
}
