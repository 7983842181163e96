//! The legs that a change to GitHub's workflows adds and removes, and the faults that it brings.

use std::collections::BTreeSet;

use fanout_actions::{EventChange, LegChange, RunFacts, RunState, WorkflowFolder};
use fanout_gates::BlindSpot;
use fanout_syntax::{Diagnostic, Verdict, counted, listed, sort_distinct, thousands};

use super::Review;
use super::section::{ReviewRow, ReviewSection};
use crate::change::Change;
use crate::document_kind::{WORKFLOW_FOLDER, is_workflow_path};
use crate::report::diagnostic_reports;
use crate::repository::CheckedWorkflows;
use crate::repository::Repository;
use crate::workflows::WorkflowSpot;

fanout_syntax::reports! {
    /// A leg of one of GitHub's workflows whose state the change alters. An absent leg counts as skipped.
    pub struct ChangedLeg {
        /// The usual event, such as `pull-request` or `tag`.
        pub event: String,
        /// The file's name.
        pub workflow: String,
        pub id: String,
        pub name: String,
        pub runs_on: Vec<String>,
        pub before: RunState,
        pub after: RunState,
    }
}

/// The names of the workflows whose texts differ, or all of them without a base.
fn changed_files<'a>(head: &'a Repository, change: &'a Change) -> BTreeSet<&'a str> {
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
        let changed = changed_files(head, change);
        if changed.is_empty() && given.all(|(_, text)| text.is_sample()) {
            return;
        }
        let checked = head.checked_workflows();
        let (folder, mut found) = (&checked.folder, checked.diagnostics.clone());
        if let Some(base) = &change.base {
            let old = base.checked_workflows();
            if !changed.is_empty() {
                let (changes, errors) = folder.changes_since(&old.folder);
                let is_new = |error: &&Diagnostic| !found.contains(error);
                let verdict = Verdict::of(errors.iter().filter(is_new));
                if verdict != Verdict::Accepted {
                    self.judgement.add_read("GitHub's workflows", verdict);
                }
                found.extend(errors);
                sort_distinct(&mut found);
                let branch = folder.branch_since(&old.folder);
                self.add_legs(&changes, &changed, branch, [&old.folder, folder]);
                self.add_spots([(base, &old.folder), (head, folder)], branch);
            }
            keep_new(&mut found, folder, old);
        }
        self.diagnostics.extend(diagnostic_reports(folder, &found));
    }

    fn add_legs(
        &mut self,
        changes: &[EventChange],
        changed: &BTreeSet<&str>,
        branch: &str,
        sides: [&WorkflowFolder; 2],
    ) {
        let unsound: BTreeSet<_> = sides.iter().flat_map(|side| side.unsound_files()).collect();
        let unknown: Vec<_> = changed
            .intersection(&unsound)
            .map(|name| format!("`{name}`"))
            .collect();
        if !unknown.is_empty() {
            self.missing.push(format!(
                "The legs of {} are not compared: one side of the change has an error.",
                listed(&unknown, "and")
            ));
        }
        let summary = match changes.len() {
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
            rows: rows(changes),
            ..ReviewSection::default()
        });
        for EventChange { event, legs } in changes {
            self.legs.extend(legs.iter().map(|leg| ChangedLeg {
                event: event.name().into(),
                workflow: leg.file_name.clone(),
                id: leg.job.id.clone(),
                name: leg.job.name.clone(),
                runs_on: leg.job.runs_on.clone(),
                before: leg.before,
                after: leg.after,
            }));
        }
    }

    /// A spot is new if it names a leg that the base's did not.
    fn add_spots(&mut self, sides: [(&Repository, &WorkflowFolder); 2], branch: &str) {
        let mut facts = RunFacts::default();
        facts.branch = Some(branch.into());
        let [old, new] =
            sides.map(|(side, folder)| side.event_grid_report(folder, &folder.grid(&facts), true));
        let (old, new) = match (old, new) {
            (Ok(old), Ok(new)) => (old.blind_spots, new.blind_spots),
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
            .filter(|spot| !unsound.contains(&&*spot.workflow))
        {
            let alike =
                |known: &&WorkflowSpot| known.code == spot.code && known.workflow == spot.workflow;
            let known: BTreeSet<_> = old
                .iter()
                .filter(alike)
                .flat_map(|known| &known.jobs)
                .collect();
            spot.jobs.retain(|name| !known.contains(name));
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
            found.message.clone(),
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
        for file in change
            .legs
            .iter()
            .map(|leg| &*leg.file_name)
            .collect::<BTreeSet<_>>()
        {
            let mut legs: Vec<_> = change
                .legs
                .iter()
                .filter(|leg| leg.file_name == file)
                .collect();
            // A loss is the weightier news.
            legs.sort_by_key(|leg| leg.sign() != '-');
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
    groups.sort_by_key(|group| group.0);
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
    let doubt = match (leg.before, leg.after) {
        (RunState::Unknown, RunState::Runs) => ": now certain to run".into(),
        (RunState::Unknown, _) => ": it might have run".into(),
        (_, RunState::Unknown) if leg.job.waits_for.is_empty() => ": it may run".into(),
        (_, RunState::Unknown) => format!(": it depends on {}", listed(&leg.job.waits_for, "and")),
        _ => String::new(),
    };
    format!("{} {}{runner}{doubt}", leg.sign(), leg.job.name)
}
