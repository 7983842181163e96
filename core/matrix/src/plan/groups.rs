//! Names the groups, and finds the ones that CI fails on.

use std::ops::Range;

use fanout_syntax::{Code, Diagnostic, excerpt, natural_key};
use rustc_hash::FxHashMap;

use super::Plan;
use crate::expand::Config;
use crate::matrix::Tag;

pub struct Group {
    pub name: String,
    /// Its jobs in the plan: the standalone ones, then each producer with its consumers.
    pub jobs: Range<usize>,
}

pub(super) struct Grouping {
    /// In CI's order, each with the first combination that named it.
    pub names: Vec<(String, u32)>,
    /// By combination; meaningless for one that was dropped.
    pub group_of: Vec<u32>,
}

pub(super) fn group(plan: &Plan) -> Grouping {
    let mut by_parts = FxHashMap::default();
    let mut by_name = FxHashMap::default();
    let mut names = Vec::new();
    let mut group_of = vec![0; plan.combinations.len()];
    for (index, combination) in plan
        .combinations
        .iter()
        .enumerate()
        .filter(|(_, combination)| combination.is_kept)
    {
        let part = plan.places[combination.entry as usize].part;
        group_of[index] = *by_parts
            .entry((
                part,
                combination.project,
                combination.device,
                // Versions share their family's name, unless they have their own.
                plan.matrix()
                    .host_names(combination.host)
                    .name
                    .text
                    .as_ptr(),
            ))
            .or_insert_with(|| {
                let name = format!(
                    "{}{}",
                    plan.parts[part as usize].prefix,
                    plan.config(index as u32).group_name()
                );
                *by_name.entry(name.clone()).or_insert_with(|| {
                    names.push((name, index as u32));
                    names.len() as u32 - 1
                })
            });
    }
    let mut order: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(index, (name, _))| (natural_key(name), index))
        .collect();
    order.sort();
    let mut rank = vec![0; names.len().max(1)];
    order
        .iter()
        .enumerate()
        .for_each(|(place, (_, index))| rank[*index] = place as u32);
    group_of
        .iter_mut()
        .for_each(|group| *group = rank[*group as usize]);
    Grouping {
        names: order
            .iter()
            .map(|(_, index)| std::mem::take(&mut names[*index]))
            .collect(),
        group_of,
    }
}

pub(super) fn empty_group(config: Config, name: &str) -> Diagnostic {
    let project = config.project();
    let span = config.entry.span_of(Tag::Jobs);
    let emptied = project
        .job_map
        .iter()
        .find(|mapping| config.entry.jobs.contains(&mapping.from));
    let Some(mapping) = emptied else {
        let message = format!(
            "`jobs` is empty, and nothing else fills the group {}",
            excerpt(name)
        );
        return Diagnostic::new(
            Code::EmptyGroup,
            span,
            message,
            "Name a job, or remove the entry.",
        );
    };
    let (job, project) = (
        excerpt(&config.matrix.jobs[mapping.from].key),
        excerpt(&project.key),
    );
    let message = format!(
        "the `job_map` of {project} turns {job} into no job, which leaves the group {} empty",
        excerpt(name)
    );
    Diagnostic::new(
        Code::EmptyGroup,
        span,
        message,
        "Name a job that this project runs, or leave the project out.",
    )
    .with_related(mapping.span, "mapped to nothing")
}
