//! Names the groups, and finds the ones that CI fails on.

use fanout_syntax::{Code, Diagnostic, Order, excerpt, natural_key};
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::Plan;
use crate::expand::Config;
use crate::index::{CombinationIndex, GroupIndex, Indices, JobIndex};
use crate::matrix::Tag;

pub struct Group {
    pub name: String,
    /// Its jobs in the plan: the standalone ones, then each producer with its consumers.
    pub jobs: Indices<JobIndex>,
}

pub(super) struct NamedGroup {
    pub name: String,
    pub first_combination: CombinationIndex,
}

pub(super) struct Grouping {
    /// Every group that a combination names, even one that gets no job, in CI's order.
    pub names: IndexVec<GroupIndex, NamedGroup>,
    /// The group of each combination. A dropped combination's is arbitrary.
    pub group_of: IndexVec<CombinationIndex, GroupIndex>,
}

pub(super) fn group(plan: &Plan) -> Grouping {
    let mut by_parts = FxHashMap::default();
    let mut by_name = FxHashMap::default();
    let mut names = IndexVec::<GroupIndex, _>::new();
    let mut group_of = index_vec![GroupIndex::new(0); plan.combinations.len()];
    let combinations = plan.combinations.iter_enumerated();
    for (index, combination) in combinations.filter(|(_, combination)| combination.is_kept) {
        let part = plan.places[combination.entry].part;
        // Versions share their family's name, unless they have their own.
        let host_name = plan
            .matrix()
            .host_names(combination.host)
            .name
            .text
            .as_ptr();
        let parts = (part, combination.project, combination.device, host_name);
        group_of[index] = *by_parts.entry(parts).or_insert_with(|| {
            let name = format!(
                "{}{}",
                plan.parts[part].prefix,
                plan.config(index).group_name()
            );
            *by_name.entry(name.clone()).or_insert_with(|| {
                names.push(NamedGroup {
                    name,
                    first_combination: index,
                })
            })
        });
    }
    let mut sorted: Vec<_> = names.into_iter_enumerated().collect();
    sorted.order_by_key(|(_, group)| natural_key(&group.name));
    let mut rank: IndexVec<GroupIndex, _> = index_vec![GroupIndex::new(0); sorted.len().max(1)];
    for (place, (index, _)) in sorted.iter().enumerate() {
        rank[*index] = GroupIndex::new(place);
    }
    group_of.iter_mut().for_each(|group| *group = rank[*group]);
    Grouping {
        names: sorted.into_iter().map(|(_, group)| group).collect(),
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
