//! Says how a job differs from the one that it replaces.

use fanout_matrix::{Column, Job};

pub(super) fn likeness(before: &Job, after: &Job, differing: &[Column]) -> String {
    let phrase = |job: &Job| {
        differing
            .iter()
            .map(|column| column.phrase(&column.text(job)))
            .collect::<Vec<_>>()
            .join(" with ")
    };
    if phrase(before) != phrase(after) {
        return format!("{} to {}", phrase(before), phrase(after));
    }
    // The tags are the same, so a definition changed.
    let fields = |job: &Job| {
        [
            ("runner", job.runner()),
            ("image", job.image()),
            ("command", job.command()),
            ("name", job.name()),
            ("group", job.group().name.clone()),
        ]
    };
    let changed = fields(before)
        .into_iter()
        .zip(fields(after))
        .find(|(old, new)| old != new);
    changed.map_or(
        "environment changed".into(),
        |((field, old), (_, new))| match differing_words(&old, &new) {
            ("", new) => format!("{field} gains {new}"),
            (old, "") => format!("{field} loses {old}"),
            (old, new) => format!("{field} {old} to {new}"),
        },
    )
}

/// What is left of each once the words that both start and end with are gone.
fn differing_words<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let is_break = |c: char| " -:/(".contains(c);
    let shared_start: usize = old
        .split_inclusive(is_break)
        .zip(new.split_inclusive(is_break))
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum();
    let (old, new) = (&old[shared_start..], &new[shared_start..]);
    let shared_end: usize = old
        .split_inclusive(is_break)
        .rev()
        .zip(new.split_inclusive(is_break).rev())
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum();
    let trim = |text: &'a str| text[..text.len() - shared_end].trim_matches(is_break);
    match (trim(old), trim(new)) {
        (old, new)
            if new
                .strip_prefix(old)
                .is_some_and(|rest| rest.starts_with(is_break)) =>
        {
            ("", new[old.len()..].trim_start())
        }
        (old, new)
            if old
                .strip_prefix(new)
                .is_some_and(|rest| rest.starts_with(is_break)) =>
        {
            (old[new.len()..].trim_start(), "")
        }
        pair => pair,
    }
}
