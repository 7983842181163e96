//! The legs that a change to GitHub's workflows adds and removes, and the faults that it brings.

use std::rc::Rc;

use fanout_actions::{
    EventChange, EventGrid, LegChange, RunFacts, RunState, WorkflowFile, WorkflowFolder,
};
use fanout_gates::BlindSpot;
use fanout_syntax::{
    Diagnostic, Order, Verdict, counted, distinct, grouped, listed, sort_distinct, thousands,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

use super::merge_gate::{fault, findings_since};
use super::section::{ReviewRow, ReviewSection};
use super::{Review, path_filters};
use crate::change::Change;
use crate::document_kind::{WORKFLOW_FOLDER, is_workflow_path};
use crate::report::diagnostic_reports;
use crate::repository::CheckedWorkflows;
use crate::repository::Repository;
use crate::workflows::{EventQuestion, WorkflowSpot};

fanout_syntax::reports! {
    /// A leg of one of GitHub's workflows whose state or runner the change alters. An absent leg counts as skipped.
    pub struct ChangedLeg {
        /// The usual event, such as `pull-request` or `tag`.
        pub event: &'static str,
        /// The file's name.
        #[serde(serialize_with = "shared")]
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        pub workflow: Rc<str>,
        #[serde(serialize_with = "shared")]
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        pub id: Rc<str>,
        #[serde(serialize_with = "shared")]
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        pub name: Rc<str>,
        #[serde(serialize_with = "shared")]
        #[cfg_attr(feature = "typescript", tsify(type = "string[]"))]
        pub runs_on: Rc<[String]>,
        pub before: RunState,
        pub after: RunState,
        /// The runner that it had, if it now has another.
        pub old_runner: Option<String>,
    }
}

/// A leg's texts are shared among its events, of which a change may have 400,000 in all.
fn shared<T: Serialize + ?Sized, S: Serializer>(value: &Rc<T>, to: S) -> Result<S::Ok, S::Error> {
    T::serialize(value, to)
}

/// One side of a change, with its workflows.
type Side<'a> = (&'a Repository, &'a WorkflowFolder);

/// The names of the workflows whose texts differ, or all of them without a base.
fn changed_files<'a>(head: &'a Repository, change: &'a Change) -> Vec<&'a str> {
    let sides = [head].into_iter().chain(&change.base);
    let texts = sides.flat_map(|side| side.texts_under(WORKFLOW_FOLDER));
    let changed = texts.filter(|(path, text)| {
        let is_unread =
            |side: &Repository| side.text(path).is_none() && side.has(path) == Some(true);
        is_workflow_path(path)
            && !text.is_sample()
            && !is_unread(head)
            && (change.base.iter()).all(|base| !is_unread(base) && head.differs_from(base, path))
    });
    changed
        .map(|(path, _)| &path[WORKFLOW_FOLDER.len()..])
        .collect()
}

impl Review {
    pub(super) fn add_github_workflows(&mut self, head: &Repository, change: &Change) {
        let mut given = head.texts_under(WORKFLOW_FOLDER);
        let mut changed = changed_files(head, change);
        if changed.is_empty() && given.all(|(_, text)| text.is_sample()) {
            return;
        }
        let folder = &*head.all_workflows().folder;
        let edits_filters =
            |file: &&Rc<WorkflowFile>| file.filter_files().any(|path| change.edits(head, path));
        changed.extend(
            folder
                .files
                .iter()
                .filter(edits_filters)
                .map(|file| &*file.file_name),
        );
        let changed = distinct(changed);
        let old = (change.base.as_ref()).map(|base| &*base.all_workflows().folder);
        let mut found = match &change.base {
            // No warning can be new.
            Some(base) if head.shares_workflows_with(base) => {
                head.all_workflows().errors().to_vec()
            }
            _ => findings_since(head, old.filter(|_| !changed.is_empty())),
        };
        let likely = old.map_or(folder.likely_branch(), |old| folder.branch_since(old));
        let question = EventQuestion {
            branch: Some(
                head.facts()
                    .default_branch
                    .as_deref()
                    .unwrap_or(likely)
                    .into(),
            ),
            ..EventQuestion::default()
        };
        // The grids are gone before the run is made, since each may have 20,000 legs.
        let (mut errors, place) = (Vec::new(), self.sections.len());
        if let (Some(base), Some(old), false) = (&change.base, old, changed.is_empty()) {
            let facts = question.constants(head).unwrap_or_default();
            let sides = [(base, old), (head, folder)];
            errors.extend(self.compare_workflows(sides, &changed, &facts));
        }
        let compared = self.sections.split_off(place);
        errors.extend(self.add_runs(head, change, &question, folder));
        self.sections.extend(compared);
        errors.retain(|error| !found.contains(error));
        if !errors.is_empty() {
            self.judgement
                .add_read("GitHub's workflows", Verdict::of(&errors));
        }
        found.extend(errors);
        sort_distinct(&mut found);
        if let Some(base) = &change.base
            && found.iter().any(|one| !one.is_error())
        {
            keep_new(&mut found, folder, base.checked_workflows());
        }
        self.diagnostics.extend(diagnostic_reports(folder, &found));
    }

    /// `sides` are the base and the head. It gives the errors that the usual events bring out in the head.
    fn compare_workflows(
        &mut self,
        sides: [Side; 2],
        changed: &[&str],
        facts: &RunFacts,
    ) -> Vec<Diagnostic> {
        let [(_, old), (head, new)] = sides;
        let grids = [old.grid(facts), new.grid(facts)];
        if grids.iter().any(|grid| grid.is_cut_short) {
            let lost = "The legs that the change adds and removes are unknown: one side passes a limit of Fanout's.";
            self.missing.push(lost.into());
        } else {
            let changes = EventChange::between((old, &grids[0]), (new, &grids[1]));
            let filters = path_filters::rows(head, old, new, facts);
            self.add_legs(&changes, filters, changed, &grids[1].branch, [old, new]);
            self.add_spots(sides, &grids);
        }
        let [_, grid] = grids;
        grid.errors
    }

    /// `filters` has a row for each edited path filter.
    fn add_legs(
        &mut self,
        changes: &[EventChange],
        filters: Vec<ReviewRow>,
        changed: &[&str],
        branch: &str,
        sides: [&WorkflowFolder; 2],
    ) {
        let unsound = distinct(sides.iter().flat_map(|side| side.unsound_files()));
        let unknown: Vec<_> = changed
            .iter()
            .filter(|name| unsound.contains(name))
            .map(|name| format!("`{name}`"))
            .collect();
        if !unknown.is_empty() {
            self.missing.push(format!(
                "The legs of {} are not compared: one side of the change has an error.",
                listed(&unknown, "and")
            ));
        }
        let summary = match changes.len() {
            0 if !filters.is_empty() => format!(
                "The change edits {}.",
                counted(filters.len(), "path filter")
            ),
            0 if unknown.len() == changed.len() => return,
            0 => "The usual events run the same legs as before.".into(),
            events => format!(
                "The legs differ on {}, with `{branch}` as the default branch.",
                counted(events, "event")
            ),
        };
        self.sections.push(ReviewSection {
            id: "legs",
            title: "GitHub's workflows".into(),
            summary,
            rows: [filters, rows(changes)].concat(),
            ..ReviewSection::default()
        });
        let mut texts = FxHashMap::default();
        (self.legs).reserve_exact(changes.iter().map(|change| change.legs.len()).sum());
        for EventChange { event, legs } in changes {
            for leg in legs {
                let job = &leg.job;
                let share = || {
                    let names = [&leg.file_name, &job.id, &job.name];
                    let names = names.map(|text| Rc::<str>::from(text.as_str()));
                    (names, Rc::<[String]>::from(job.runs_on.as_slice()))
                };
                let own = texts.entry(Rc::as_ptr(job)).or_insert_with(share);
                let ([workflow, id, name], runs_on) = own.clone();
                self.legs.push(ChangedLeg {
                    event: event.name(),
                    workflow,
                    id,
                    name,
                    runs_on,
                    before: leg.before,
                    after: leg.after,
                    old_runner: leg.old_runner.clone(),
                });
            }
        }
    }

    /// A hole is new if it names a leg that the base's did not. Gaps are left to `fanout actions`.
    fn add_spots(&mut self, sides: [Side; 2], grids: &[EventGrid; 2]) {
        let [old, new] = [0, 1].map(|at| {
            let (side, folder) = sides[at];
            side.workflow_spots(folder, &grids[at], true)
        });
        let (old, new) = match (old, new) {
            (Ok(old), Ok(new)) => (old, new),
            (_, Err(error)) | (Err(error), _) => {
                return self
                    .missing
                    .push(format!("The workflows' blind spots are unknown: {error}"));
            }
        };
        let unsound: Vec<_> = sides
            .iter()
            .flat_map(|side| side.1.unsound_files())
            .collect();
        for mut spot in new
            .into_iter()
            .filter(|spot| spot.serious && !unsound.contains(&&*spot.workflow))
        {
            let alike = |known: &&WorkflowSpot| {
                known.serious && known.code == spot.code && known.workflow == spot.workflow
            };
            let known: FxHashSet<&str> = old
                .iter()
                .filter(alike)
                .flat_map(|known| known.jobs.iter().map(String::as_str))
                .collect();
            spot.jobs.retain(|name| !known.contains(name.as_str()));
            let legs = match &spot.jobs[..] {
                [] => continue,
                [name] => name.clone(),
                [name, others @ ..] => format!("{name} and {} more", thousands(others.len())),
            };
            let subject = format!("{}: {legs}", spot.workflow);
            let mut found = BlindSpot::gap(&spot.code, &subject, &spot.message, &spot.help);
            found.serious = spot.serious;
            self.blind_spots.push(found);
        }
    }
}

/// Keeps every error, and whatever else the base did not have.
fn keep_new(found: &mut Vec<Diagnostic>, folder: &WorkflowFolder, old: &CheckedWorkflows) {
    let mark = |folder: &WorkflowFolder, found: &Diagnostic| {
        let file = folder
            .files
            .iter()
            .find(|file| file.source.id == found.span.source);
        (
            file.map(|file| file.file_name.clone()).unwrap_or_default(),
            found.code,
            fault(found).to_owned(),
        )
    };
    let before = old.diagnostics.iter();
    let mut earlier: Vec<_> = before.map(|found| mark(&old.folder, found)).collect();
    found.retain(|found| {
        let own = mark(folder, found);
        let place = earlier.iter().position(|known| *known == own);
        place.map(|place| earlier.swap_remove(place)).is_none() || found.is_error()
    });
}

/// A row for each file and each set of events on which it changes in the same way.
fn rows(changes: &[EventChange]) -> Vec<ReviewRow> {
    let mut groups = Vec::<(&str, Vec<String>, Vec<&str>)>::new();
    for change in changes {
        for (file, mut legs) in grouped(change.legs.iter().map(|leg| (&*leg.file_name, leg))) {
            // A loss is the weightier news.
            legs.order_by_key(|leg| leg.sign() != '-');
            let lines: Vec<_> = legs.into_iter().map(line).collect();
            match groups
                .iter_mut()
                .find(|group| group.0 == file && group.1 == lines)
            {
                Some(group) => group.2.push(change.event.name()),
                None => groups.push((file, lines, vec![change.event.name()])),
            }
        }
    }
    groups.order_by_key(|group| group.0);
    let row = |(file, lines, events): (&str, Vec<String>, Vec<&str>)| {
        let counts = [('+', "added"), ('-', "removed"), ('~', "changed")]
            .into_iter()
            .filter_map(|(sign, word)| {
                let count = lines.iter().filter(|line| line.starts_with(sign)).count();
                (count > 0).then(|| format!("{} {word}", thousands(count)))
            });
        ReviewRow {
            label: file.into(),
            text: format!(
                "{} on {}",
                counts.collect::<Vec<_>>().join(", "),
                listed(events, "and")
            ),
            details: lines,
            ..ReviewRow::default()
        }
    };
    groups.into_iter().map(row).collect()
}

/// `+ test (3.14), on ubuntu-latest`, and what is in doubt.
fn line(leg: &LegChange) -> String {
    let runner = Some(leg.job.runner()).filter(|runner| !runner.is_empty());
    let runner = runner
        .map(|runner| format!(", on {runner}"))
        .unwrap_or_default();
    let moved = leg
        .old_runner
        .iter()
        .map(|old| format!(" in place of {old}"));
    let runner = runner + &String::from_iter(moved);
    let doubt = match (leg.before, leg.after) {
        (before, after) if before == after => String::new(),
        (RunState::Unknown, RunState::Runs) => ": now certain to run".into(),
        (RunState::Unknown, _) => ": it might have run".into(),
        (_, RunState::Unknown) if leg.job.waits_for.is_empty() => ": it may run".into(),
        (_, RunState::Unknown) => format!(": it depends on {}", listed(&leg.job.waits_for, "and")),
        _ => String::new(),
    };
    format!("{} {}{runner}{doubt}", leg.sign(), leg.job.name)
}
