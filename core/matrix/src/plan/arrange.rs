//! Puts merged jobs in CI's order, and numbers them.

use fanout_syntax::{Checked, Code, Diagnostic, limits, push_natural_key, thousands};
use index_vec::{IndexVec, index_vec};

use super::buckets::Buckets;
use super::groups::{NamedGroup, empty_group, group};
use super::job::Slot;
use super::merge::{Merged, MergedIndex, merge};
use super::{Group, Plan};
use crate::expand::Role;
use crate::index::{GroupIndex, Indices, JobIndex};

pub(super) fn arrange(plan: &mut Plan) {
    let grouping = group(plan);
    let consumers_absorb = plan.matrix().dialect.consumers_absorb_standalone;
    let merged = merge(&plan.occurrences, &grouping.group_of, consumers_absorb);
    if let Err(error) = check_size(plan, &merged, &grouping.names) {
        plan.errors.push(*error);
        plan.entries
            .iter_mut()
            .for_each(|entry| entry.is_valid = false);
        (plan.combinations, plan.occurrences, plan.losses) = Default::default();
        return;
    }
    let order = order(plan, &merged, grouping.names.len());
    let mut place_of: IndexVec<MergedIndex, _> = index_vec![JobIndex::new(0); order.len()];
    for (place, &job) in order.iter().enumerate() {
        place_of[job] = JobIndex::new(place);
    }

    let mut rest = order.as_slice();
    let mut next_id = 0;
    plan.slots.raw.reserve_exact(order.len());
    for (
        index,
        NamedGroup {
            name,
            first_combination,
        },
    ) in grouping.names.into_iter_enumerated()
    {
        let (members, after) =
            rest.split_at(rest.partition_point(|&job| merged.jobs[job].group == index));
        rest = after;
        if members.is_empty() {
            let config = plan.config(first_combination);
            // When CI leaves out GPU jobs, it removes every empty group before it can fail on one.
            if !plan.part_of(config.combination.entry).exclude_gpu_jobs {
                let error = empty_group(config, &name);
                plan.errors.push(error);
            }
            continue;
        }
        let start = plan.slots.next_idx();
        for job in members.iter().map(|&job| &merged.jobs[job]) {
            // A stage takes an id of its own, just before its producer's.
            next_id += 1 + u32::from(plan.occurrences[job.occurrence].role == Role::Producer);
            let producer = job.producer.map(|producer| place_of[producer]);
            plan.slots.push(Slot {
                occurrence: job.occurrence,
                group: plan.groups.next_idx(),
                producer,
                id: next_id - 1,
            });
        }
        plan.groups.push(Group {
            name,
            jobs: Indices::new(start, plan.slots.next_idx()),
        });
    }
    plan.job_of = merged.job_of.iter().map(|&job| place_of[job]).collect();
    plan.origins = Buckets::new(
        plan.slots.len(),
        plan.job_of.iter_enumerated().map(|(at, &job)| (job, at)),
    );
    if next_id as usize > limits::CI_IDS {
        let error = too_many_ids(plan, next_id as usize);
        plan.errors.push(error);
    }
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

fn order(plan: &Plan, merged: &Merged, groups: usize) -> Vec<MergedIndex> {
    let indexed = || {
        merged
            .jobs
            .iter_enumerated()
            .map(|(index, job)| (job, index))
    };
    let heads = Buckets::new(
        groups,
        indexed()
            .filter(|(job, _)| job.producer.is_none())
            .map(|(job, index)| (job.group, index)),
    );
    let consumers = Buckets::new(
        merged.jobs.len(),
        indexed().filter_map(|(job, index)| Some((job.producer?, index))),
    );
    let mut order = Vec::with_capacity(merged.jobs.len());
    let (mut name, mut keys, mut keyed) = (String::new(), Vec::new(), Vec::new());
    for group in Indices::first(groups) {
        keys.clear();
        keyed.clear();
        let occurrence = |job: MergedIndex| merged.jobs[job].occurrence;
        let earlier_place = |job| plan.occurrences[occurrence(job)].earlier_place;
        // Jobs that an edit left alone keep their order, with no need to spell their names.
        let is_untouched = heads
            .get(group)
            .iter()
            .all(|&job| earlier_place(job).is_some());
        for &job in heads.get(group) {
            let start = keys.len();
            if let Some(place) = earlier_place(job).filter(|_| is_untouched) {
                keys.extend(place.raw().to_be_bytes());
            } else {
                let spec = plan.spec(occurrence(job));
                name.clear();
                spec.write_name(&mut name);
                keys.push(u8::from(spec.role == Role::Producer));
                push_natural_key(&mut keys, &name);
            }
            keyed.push((start..keys.len(), job));
        }
        keyed.sort_unstable_by(|a, b| (&keys[a.0.clone()], a.1).cmp(&(&keys[b.0.clone()], b.1)));
        for &(_, job) in &keyed {
            order.push(job);
            order.extend(consumers.get(job));
        }
    }
    order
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
