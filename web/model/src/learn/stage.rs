//! What one step of the walk shows.

use fanout_matrix::{Config, Entry, Matrix, Step, Tag, TagAxis};
use fanout_syntax::{Span, counted};

use super::trace::JobTypes;

const MOST_ROWS: usize = 48;
const MOST_NOTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemChange {
    None,
    /// New or different at this step.
    Made,
    Removed,
}

/// A tag with its value, or a job, whose `tag` is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageItem {
    pub tag: String,
    pub text: String,
    pub change: ItemChange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageRow {
    pub tags: Vec<StageItem>,
    pub jobs: Vec<StageItem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkStage {
    pub title: &'static str,
    /// The rule, in a sentence or two.
    pub rule: &'static str,
    /// What the rule does to this entry; empty if nothing.
    pub notes: Vec<Step>,
    /// How many notes are left out.
    pub more_notes: usize,
    /// The fields of the entry that cause it.
    pub lit: Vec<Span>,
    /// The tags that every row has alike, which the rows then leave out.
    pub shared: Vec<StageItem>,
    /// The first few. The last stage has none: its jobs are the plan's.
    pub rows: Vec<StageRow>,
    pub combinations: usize,
    pub jobs: usize,
    /// Such as "2 combinations, 4 jobs so far".
    pub tally: String,
}

pub(super) fn stage(
    title: &'static str,
    rule: &'static str,
    notes: Vec<Step>,
    lit: Vec<Span>,
    mut rows: Vec<StageRow>,
) -> WalkStage {
    let (combinations, jobs) = (
        rows.len(),
        rows.iter()
            .flat_map(|row| &row.jobs)
            .filter(|job| job.change != ItemChange::Removed)
            .count(),
    );
    let is_shared = |item: &&StageItem| rows.iter().all(|row| row.tags.contains(item));
    let shared: Vec<_> = rows
        .iter()
        .take(1)
        .flat_map(|row| &row.tags)
        .filter(is_shared)
        .cloned()
        .collect();
    rows.truncate(MOST_ROWS);
    rows.iter_mut()
        .for_each(|row| row.tags.retain(|item| !shared.contains(item)));
    let mut distinct = Vec::<Step>::new();
    for note in notes {
        if !distinct.iter().any(|earlier| earlier.text == note.text) {
            distinct.push(note);
        }
    }
    let more_notes = distinct.len().saturating_sub(MOST_NOTES);
    distinct.truncate(MOST_NOTES);
    let tally = format!(
        "{}, {} so far",
        counted(combinations, "combination"),
        counted(jobs, "job")
    );
    WalkStage {
        title,
        rule,
        notes: distinct,
        more_notes,
        lit,
        shared,
        rows,
        combinations,
        jobs,
        tally,
    }
}

pub(super) fn field(axis: &TagAxis) -> Option<Span> {
    Some(axis.key?.to(axis.node.span))
}

pub(super) fn fields(entry: &Entry, tags: &[Tag]) -> Vec<Span> {
    tags.iter()
        .filter_map(|&tag| field(entry.axis(tag)?))
        .collect()
}

pub(super) fn row(
    matrix: &Matrix,
    entry: &Entry,
    value: &dyn Fn(&TagAxis) -> Option<(String, bool)>,
    before: &JobTypes,
    after: &JobTypes,
) -> StageRow {
    let tag = |axis: &TagAxis| {
        let (text, is_made) = value(axis).filter(|_| axis.meaning != Some(Tag::Jobs))?;
        Some(StageItem {
            tag: matrix.tags[axis.tag].key.to_string(),
            text,
            change: if is_made {
                ItemChange::Made
            } else {
                ItemChange::None
            },
        })
    };
    let job = |job, change| StageItem {
        tag: String::new(),
        text: matrix.jobs[job].key.to_string(),
        change,
    };
    let gone = before
        .iter()
        .filter(|job| !after.contains(job))
        .map(|&gone| job(gone, ItemChange::Removed));
    let kept = after.iter().map(|&kept| {
        job(
            kept,
            if before.contains(&kept) {
                ItemChange::None
            } else {
                ItemChange::Made
            },
        )
    });
    StageRow {
        tags: entry.axes.iter().filter_map(tag).collect(),
        jobs: gone.chain(kept).collect(),
    }
}

pub(super) fn as_written(axis: &TagAxis) -> String {
    let items: Vec<_> = axis
        .node
        .items()
        .iter()
        .map(|item| item.value.to_text())
        .collect();
    if axis.node.as_list().is_some() {
        format!("[{}]", items.join(", "))
    } else {
        items.concat()
    }
}

/// How far a combination's values are resolved.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum ResolvedUpTo {
    Written,
    Crossed,
    Aliases,
    Keywords,
}

pub(super) fn value_at(config: Config, axis: &TagAxis, depth: ResolvedUpTo) -> String {
    match (axis.meaning, axis.choice(config.combination.ordinal)) {
        _ if depth == ResolvedUpTo::Written => as_written(axis),
        (_, None) => as_written(axis),
        (Some(Tag::Ctk), _) if depth >= ResolvedUpTo::Aliases => config.matrix.toolkits
            [config.combination.toolkit]
            .key
            .to_string(),
        (Some(Tag::Cxx), _) if depth >= ResolvedUpTo::Aliases => {
            config.matrix.host_key(config.combination.host)
        }
        (_, Some(choice)) => config
            .value_on(axis)
            .filter(|_| depth == ResolvedUpTo::Keywords)
            .unwrap_or(&choice.value)
            .text
            .to_string(),
    }
}
