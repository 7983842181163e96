//! The steps that settle an entry's tags.

use fanout_matrix::{
    Entry, Matrix, Step, StepKind, Tag, TagAxis, alias_step, default_step, sm_step, std_steps,
};
use fanout_syntax::{counted, excerpt, thousands};

use super::notes::with_their_combinations;
use super::stage::{ResolvedUpTo, WalkStage, as_written, field, fields, row, stage, value_at};
use super::trace::{EntryTrace, MOST_POINTS};

pub(super) fn before_crossing(matrix: &Matrix, entry: &Entry) -> Vec<WalkStage> {
    let row = |value: &dyn Fn(&TagAxis) -> Option<(String, bool)>| {
        vec![row(matrix, entry, value, &entry.jobs, &entry.jobs)]
    };
    let defaults = entry
        .axes
        .iter()
        .filter_map(|axis| default_step(matrix, axis))
        .collect();
    vec![
        stage(
            "As written",
            "An entry is a set of tags. `jobs` says what to do, and the others say where and with what.",
            Vec::new(),
            entry.axes.iter().filter_map(field).collect(),
            row(&|axis| axis.key.map(|_| (as_written(axis), false))),
        ),
        stage(
            "Defaults",
            "Each tag that the entry leaves out takes its default from the `tags` section of the matrix.",
            defaults,
            Vec::new(),
            row(&|axis| Some((as_written(axis), axis.key.is_none()))),
        ),
    ]
}

pub(super) fn tag_stages(trace: &EntryTrace) -> [WalkStage; 3] {
    let (matrix, entry) = (trace.plan.matrix(), &trace.plan.entries[trace.entry]);
    let crossed = || {
        trace
            .points
            .iter()
            .map(|point| trace.config(&point.crossed))
    };
    let resolved = || trace.resolved().map(|(_, config, _)| config);
    let row_at = |config, before, depth| {
        let value = |axis: &TagAxis| {
            let text = value_at(config, axis, depth);
            let is_made = text != value_at(config, axis, before);
            Some((text, is_made))
        };
        row(matrix, entry, &value, &entry.jobs, &entry.jobs)
    };
    let lists = || {
        entry
            .axes
            .iter()
            .filter(|axis| axis.is_crossed() && axis.choices.len() != 1)
    };
    let list_note = |axis: &TagAxis| {
        let text = format!(
            "{} lists {}.",
            excerpt(&matrix.tags[axis.tag].key),
            counted(axis.choices.len(), "value")
        );
        Step {
            kind: StepKind::Cross,
            text,
            span: axis.node.span,
        }
    };
    let cut_short = (entry.size > MOST_POINTS).then(|| {
        let text = format!(
            "That is {} combinations. These steps count the first {}.",
            thousands(entry.size),
            thousands(MOST_POINTS)
        );
        Step {
            kind: StepKind::Cross,
            text,
            span: entry.span(),
        }
    });
    let aliased = [Tag::Ctk, Tag::Cxx]
        .into_iter()
        .filter(|&tag| crossed().any(|config| alias_step(config, tag).is_some()))
        .collect::<Vec<_>>();
    let sm = resolved().any(|config| config.combination.sm.is_some());
    let std_and_sm = |config| {
        let notes = std_steps(config).into_iter().chain(sm_step(config));
        (config, notes.collect())
    };
    [
        stage(
            "Cross-product",
            "Every list but `jobs` and `environment` is crossed with the others: one combination for each choice of values.",
            cut_short
                .into_iter()
                .chain(lists().map(list_note))
                .collect(),
            lists().filter_map(field).collect(),
            crossed()
                .map(|config| row_at(config, ResolvedUpTo::Written, ResolvedUpTo::Crossed))
                .collect(),
        ),
        stage(
            "Aliases",
            "An alias stands for a version, and a compiler without a version means the newest one in the matrix.",
            crossed()
                .flat_map(|config| {
                    aliased
                        .iter()
                        .filter_map(move |&tag| alias_step(config, tag))
                })
                .collect(),
            fields(entry, &aliased),
            crossed()
                .map(|config| row_at(config, ResolvedUpTo::Crossed, ResolvedUpTo::Aliases))
                .collect(),
        ),
        stage(
            "std and SM",
            "A `std` keyword chooses among the standards that toolkit, compilers and project all have. `sm: gpu` means the GPU's own architecture.",
            with_their_combinations(resolved().map(std_and_sm).collect()),
            fields(
                entry,
                if sm {
                    &[Tag::Std, Tag::Sm, Tag::Gpu]
                } else {
                    &[Tag::Std]
                },
            ),
            resolved()
                .map(|config| row_at(config, ResolvedUpTo::Aliases, ResolvedUpTo::Keywords))
                .collect(),
        ),
    ]
}
