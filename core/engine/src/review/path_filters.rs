//! An edited path filter, shown by its effect on the tracked files.

use fanout_actions::{EditedFilter, FilterEdit, RunFacts, WorkflowFolder};
use fanout_syntax::{counted, excerpt, grouped, listed};

use super::section::ReviewRow;
use crate::repository::Repository;

/// Folders and files that are named one by one, before they are counted by their top folder.
const NAMED_PLACES: usize = 5;

pub(super) fn rows(
    head: &Repository,
    old: &WorkflowFolder,
    new: &WorkflowFolder,
    facts: &RunFacts,
) -> Vec<ReviewRow> {
    let tracked = head.facts().tracked.iter().flat_map(|paths| paths.iter());
    let tracked: Vec<_> = tracked.map(String::as_str).collect();
    let edits = new.filter_edits(old, facts, &tracked);
    edits.iter().map(|edit| row(edit, &tracked)).collect()
}

fn row(edit: &FilterEdit, tracked: &[&str]) -> ReviewRow {
    let (filter, effect) = match &edit.filter {
        EditedFilter::Trigger { workflow, events } => {
            let events = listed(events, "and");
            (
                format!("the path filter of {events}"),
                format!("start {} on {events}", excerpt(workflow)),
            )
        }
        EditedFilter::Step { name, jobs } => {
            let filter = format!("the filter {}", excerpt(name));
            let effect = match listed(jobs.iter().map(|id| excerpt(id)), "and") {
                none if none.is_empty() => format!("match {filter}"),
                jobs => format!("match {filter}, which decides {jobs}"),
            };
            (filter, effect)
        }
    };
    let sides = [(&edit.lost, "no longer"), (&edit.gained, "now")];
    let sides = sides.into_iter().filter(|side| !side.0.is_empty());
    let mut lines: Vec<_> = sides
        .map(|(paths, when)| format!("changes {} {when} {effect}", places(paths, tracked)))
        .collect();
    if tracked.is_empty() {
        lines.push(format!(
            "{filter} is edited, and without the list of tracked files its effect is unknown"
        ));
    } else if edit.is_partial {
        lines.push(format!(
            "{filter} is edited, and its effect on some files is unknown"
        ));
    } else if lines.is_empty() {
        lines.push(format!(
            "{filter} is edited, and takes the same tracked files"
        ));
    }
    ReviewRow {
        label: edit.file_name.clone(),
        text: lines.remove(0),
        details: lines,
        ..ReviewRow::default()
    }
}

/// Such as "under `src/`", or "to `Makefile` and 12 files in `lib/`". Both lists are sorted.
fn places(paths: &[&str], tracked: &[&str]) -> String {
    let count_under = |all: &[&str], folder: &str| {
        let rest = &all[all.partition_point(|path| *path < folder)..];
        rest.partition_point(|path| path.starts_with(folder))
    };
    // Each path is named by the highest folder in which every file is affected, or else by itself.
    let mut whole: Vec<_> = (paths.iter())
        .map(|&path| {
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
            folders
                .find(|folder| count_under(paths, folder) == count_under(tracked, folder))
                .unwrap_or(path)
        })
        .collect();
    whole.dedup();
    if whole.len() <= NAMED_PLACES {
        let word = if whole.iter().all(|place| place.ends_with('/')) {
            "under"
        } else {
            "to"
        };
        return format!("{word} {}", listed(whole.into_iter().map(excerpt), "and"));
    }
    let top = |place: &str| place.find('/').map_or(0, |at| at + 1);
    let by_top = grouped(whole.into_iter().map(|place| (&place[..top(place)], place)));
    let phrases = by_top
        .into_iter()
        .map(|(top, places)| match (&places[..], top) {
            ([only], _) => excerpt(only),
            (_, "") => format!("{} at the top", counted(places.len(), "file")),
            _ => format!(
                "{} in {}",
                counted(count_under(paths, top), "file"),
                excerpt(top)
            ),
        });
    format!("to {}", listed(phrases, "and"))
}
