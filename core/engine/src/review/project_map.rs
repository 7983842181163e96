//! An edit of the project map, shown by what a change to each tracked path would now build.

use std::cmp::Reverse;

use fanout_gates::{Build, GateResult, PathBuilds, ProjectMap, builds_by_path};
use fanout_matrix::Tally;
use fanout_syntax::{Order, counted, grouped, listed, thousands};

use super::section::{ReviewRow, ReviewSection};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

/// Folders that a row names beside its label.
const PLACES_SHOWN: usize = 4;

pub(super) fn section(base: &Repository, head: &Repository) -> Option<ReviewSection> {
    let [old, new] = [base, head].map(|side| side.text(KnownPath::PROJECT_MAP));
    let (old, new) = old
        .zip(new)
        .filter(|(old, new)| old.content != new.content)?;
    let (old, new) = (
        ProjectMap::read(old.gate_input()).ok()?,
        ProjectMap::read(new.gate_input()).ok()?,
    );
    let unknown = |why: &str| {
        (
            format!("The map is edited, and the effect is unknown. {why}"),
            Vec::new(),
        )
    };
    let (summary, rows) = match head.facts().tracked.as_deref() {
        Some(tracked) => {
            effects(&old, &new, tracked).unwrap_or_else(|error| unknown(&error.to_string()))
        }
        None => unknown(
            "That needs the list of the repository's paths, as `fanout review` has in a checkout.",
        ),
    };
    Some(ReviewSection {
        id: "project-map",
        title: "Project map".into(),
        summary,
        rows,
        ..ReviewSection::default()
    })
}

fn effects(
    old: &ProjectMap,
    new: &ProjectMap,
    tracked: &[String],
) -> GateResult<(String, Vec<ReviewRow>)> {
    let paths: Vec<_> = tracked.iter().map(String::as_str).collect();
    let (before, after) = (builds_by_path(old, &paths)?, builds_by_path(new, &paths)?);
    let (mut effects, mut placed) = (Tally::default(), Vec::new());
    for ((path, before), after) in paths.iter().zip(before).zip(after) {
        // A README that builds nothing either way should not split its folder.
        if !before.is_empty() || !after.is_empty() {
            placed.push((
                *path,
                effects.place(|out| out.push_str(&difference(&before, &after))),
            ));
        }
    }
    let mut places = vec![Vec::new(); effects.texts.len()];
    sum_up(&placed, 0, &mut places);
    let size = |places: &[(&str, usize)]| places.iter().map(|(_, paths)| paths).sum::<usize>();
    let mut changed: Vec<_> = effects.texts.iter().zip(places).collect();
    changed.retain(|(effect, _)| !effect.is_empty());
    changed.order_by_key(|(_, places)| Reverse(size(places)));
    let all = counted(tracked.len(), "tracked path");
    let summary = match changed.iter().map(|(_, places)| size(places)).sum() {
        0 => format!("The map is edited, and each of the {all} builds what it did."),
        some => format!(
            "The edit changes what is built for {} of the {all}.",
            thousands(some)
        ),
    };
    let row = |(effect, mut places): (&String, Vec<(&str, usize)>)| {
        places.order_by_key(|&(_, paths)| Reverse(paths));
        let named = places[1..]
            .iter()
            .take(PLACES_SHOWN)
            .map(|(place, _)| format!("`{place}`"));
        let rest = (places.len() > PLACES_SHOWN + 1)
            .then(|| format!("{} more", thousands(places.len() - PLACES_SHOWN - 1)));
        let others = listed(named.chain(rest), "and");
        ReviewRow {
            label: places[0].0.into(),
            text: format!("{effect} ({})", counted(size(&places), "path")),
            details: Vec::from_iter((!others.is_empty()).then(|| format!("also {others}"))),
            ..ReviewRow::default()
        }
    };
    Ok((summary, changed.into_iter().map(row).collect()))
}

/// `cub was full, and is now lite`, or nothing if the same projects build.
fn difference(before: &PathBuilds, after: &PathBuilds) -> String {
    let word = |builds: &PathBuilds, project| {
        builds
            .get(project)
            .map_or("not built", |build| Build::name(*build))
    };
    let projects = (before.keys()).chain(after.keys().filter(|key| !before.contains_key(*key)));
    let moved = projects.filter(|project| before.get(*project) != after.get(*project));
    let ways = grouped(moved.map(|one| ((word(before, one), word(after, one)), one)));
    let ways = ways.into_iter().map(|((old, new), projects)| {
        let (was, is) = if projects.len() == 1 {
            ("was", "is")
        } else {
            ("were", "are")
        };
        format!(
            "{} {was} {old}, and {is} now {new}",
            listed(projects, "and")
        )
    });
    ways.collect::<Vec<_>>().join("; ")
}

/// Files the largest folders whose paths have one effect, each with its count. The sorted `paths`
/// share their first `depth` bytes.
fn sum_up<'a>(paths: &[(&'a str, usize)], depth: usize, places: &mut [Vec<(&'a str, usize)>]) {
    let child = |path: &'a str| {
        path[depth..]
            .find('/')
            .map_or(path, |slash| &path[..=depth + slash])
    };
    for own in paths.chunk_by(|one, next| child(one.0) == child(next.0)) {
        let (place, effect) = (child(own[0].0), own[0].1);
        match own.iter().all(|(_, other)| *other == effect) {
            true => places[effect].push((place, own.len())),
            false => sum_up(own, place.len(), places),
        }
    }
}
