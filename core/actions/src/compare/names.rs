//! Whether a workflow can give a job a certain name.

use fanout_syntax::distinct;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::event::RunFacts;
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, cut_name};

/// So many characters of a name survive when GitHub cuts it.
const SURE_CHARACTERS: usize = 90;

/// The jobs that may run when nothing but the event's name is known.
#[derive(Default)]
pub struct PossibleNames {
    /// Each file's index with a name as GitHub lists it.
    known: FxHashSet<(usize, String)>,
    /// The rows whose names are not wholly known: by file and how they surely start, and then by name.
    open: FxHashMap<(usize, String), FxHashMap<String, ActionsJob>>,
}

impl WorkflowFolder {
    /// `event` is GitHub's name for one, or none for each that the workflows have.
    pub fn possible_names(&self, event: Option<&str>) -> PossibleNames {
        let triggers = self.asked().iter().flat_map(|file| &file.triggers);
        let events = triggers
            .map(|trigger| &*trigger.event)
            .filter(|name| event.is_none_or(|event| event == *name));
        let mut names = PossibleNames::default();
        for event in distinct(events) {
            let mut facts = RunFacts::default();
            facts.name_event(event);
            for (file, job) in self.run(&facts).live_jobs() {
                if job.has_known_name() {
                    names.known.insert((file, cut_name(&job.name)));
                    continue;
                }
                let alike = (names.open.entry((file, job.name_start().into()))).or_default();
                if job.is_whole_job || !alike.contains_key(&job.name) {
                    alike.insert(job.name.clone(), job.clone());
                }
            }
        }
        names
    }
}

impl PossibleNames {
    pub fn has(&self, file: usize, name: &str) -> bool {
        let ends = name.char_indices().map(|(at, _)| at).chain([name.len()]);
        let starts = ends.take(SURE_CHARACTERS + 1).map(|end| &name[..end]);
        let mut open = starts
            .filter_map(|start| self.open.get(&(file, start.into())))
            .flatten();
        self.known.contains(&(file, cut_name(name))) || open.any(|row| row.1.may_be_named(name))
    }
}

impl ActionsJob {
    /// Whether GitHub shows it under exactly `name`.
    pub fn has_known_name(&self) -> bool {
        !self.is_whole_job && !self.name.contains("${{")
    }

    /// The text with which each name that it may have starts.
    pub fn name_start(&self) -> &str {
        let known = self.name.split("${{").next().unwrap_or_default();
        let cut = known.char_indices().nth(SURE_CHARACTERS);
        cut.map_or(known, |(end, _)| &known[..end])
    }

    /// Each `${{ … }}` may be any text, and a row whose legs are not listed may have more after it.
    pub fn may_be_named(&self, name: &str) -> bool {
        if self.has_known_name() {
            return self.name == name || cut_name(&self.name) == cut_name(name);
        }
        let mut pieces = self.name.split("${{");
        let first = pieces.next().unwrap_or("");
        let is_cut = name.ends_with("...") || self.name.ends_with("...");
        let Some(mut rest) = name.strip_prefix(first) else {
            return is_cut && first.starts_with(name.trim_end_matches('.'));
        };
        let pieces: Vec<_> = pieces
            .map(|piece| piece.split_once("}}").map_or("", |piece| piece.1))
            .collect();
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
