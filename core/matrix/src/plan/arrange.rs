//! Merges equal jobs, and sorts them into groups.

use fanout_syntax::{Checked, Code, Diagnostic, limits, thousands};
use index_vec::{IndexVec, index_vec};

use super::groups::{NamedGroup, empty_group, group};
use super::merge::{Merged, merge};
use super::{Group, Plan};
use crate::expand::Role;
use crate::index::{GroupIndex, Indices, JobIndex};

pub(super) fn arrange(plan: &mut Plan) {
    let grouping = group(plan);
    let consumers_absorb = plan.matrix().dialect.consumers_absorb_standalone;
    let mut merged = merge(&plan.occurrences, &grouping.group_of, consumers_absorb);
    if let Err(error) = check_size(plan, &merged, &grouping.names) {
        plan.errors.push(*error);
        plan.entries
            .iter_mut()
            .for_each(|entry| entry.is_valid = false);
        (plan.combinations, plan.occurrences, plan.losses) = Default::default();
        return;
    }
    let mut sizes: IndexVec<GroupIndex, usize> = index_vec![0; grouping.names.len()];
    // A stage takes an id of its own, beside those of its jobs.
    let mut ids = merged.jobs.len();
    for job in &merged.jobs {
        sizes[job.group] += 1;
        ids += usize::from(plan.occurrences[job.occurrence].role == Role::Producer);
    }
    let kept_as = keep_filled_groups(plan, grouping.names, &sizes);
    for job in &mut merged.jobs {
        job.group = kept_as[job.group];
    }
    plan.merged = merged;
    if ids > limits::CI_IDS {
        let error = too_many_ids(plan, ids);
        plan.errors.push(error);
    }
}

/// Gives the plan the groups that have jobs, and says which place each of those takes.
fn keep_filled_groups(
    plan: &mut Plan,
    named: IndexVec<GroupIndex, NamedGroup>,
    sizes: &IndexVec<GroupIndex, usize>,
) -> IndexVec<GroupIndex, GroupIndex> {
    let mut kept_as = IndexVec::with_capacity(named.len());
    let mut start = JobIndex::new(0);
    for (group, &size) in named.into_iter().zip(sizes) {
        kept_as.push(plan.groups.next_idx());
        if size > 0 {
            plan.groups.push(Group {
                name: group.name,
                jobs: Indices::new(start, start + size),
            });
            start += size;
            continue;
        }
        let config = plan.config(group.first_combination);
        // When CI leaves out GPU jobs, it removes every empty group before it can fail on one.
        if !plan.part_of(config.combination.entry).exclude_gpu_jobs {
            let error = empty_group(config, &group.name);
            plan.errors.push(error);
        }
    }
    kept_as
}

/// Limits the jobs here, so that whatever shows or exports them needs no limit of its own.
fn check_size(
    plan: &Plan,
    merged: &Merged,
    groups: &IndexVec<GroupIndex, NamedGroup>,
) -> Checked<()> {
    let mut bytes = 0;
    for (count, job) in (1..).zip(&merged.jobs) {
        let occurrence = &plan.occurrences[job.occurrence];
        bytes += occurrence.text_bytes as usize + groups[job.group].name.len();
        let span = plan.config(occurrence.combination).entry.span();
        limits::JOBS.check(count, span)?;
        limits::JOB_TEXT.check(bytes, span)?;
    }
    Ok(())
}

fn too_many_ids(plan: &Plan, ids: usize) -> Diagnostic {
    let span = plan
        .largest_entry(plan.jobs())
        .map(|entry| entry.span())
        .unwrap_or_default();
    let message = format!(
        "the jobs and stages need {} ids, past CI's limit of {}",
        thousands(ids),
        thousands(limits::CI_IDS)
    );
    Diagnostic::new(
        Code::TooManyJobs,
        span,
        message,
        "Shorten the lists of this entry, which adds the most.",
    )
}
