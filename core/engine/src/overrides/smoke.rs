//! A few jobs that stand for many: each project keeps each of its job types, compiler families, device
//! compilers, standards and major toolkits.

use fanout_matrix::{Column, Covered, Job, Plan, Tally};
use fanout_syntax::{Order, counted, distinct, listed, thousands};
use rustc_hash::FxHashSet;

use super::OverrideReport;
use crate::run::Timings;

/// A job that may be chosen, with the places of the kinds that it and its producer have.
struct Candidate<'a> {
    job: Job<'a>,
    kinds: Vec<usize>,
}

fn with_producer<'a>(job: &Job<'a>) -> impl Iterator<Item = Job<'a>> + use<'a> {
    [Some(*job), job.producer()].into_iter().flatten()
}

fn kinds_of(job: &Job, all: &mut Tally) -> Vec<usize> {
    let covered = with_producer(job).flat_map(|job| Covered::by(&job));
    let kinds = covered.filter_map(|one| {
        let kind = match one.axis {
            Column::Host => one.family(),
            Column::Toolkit => one.value.split('.').next()?,
            Column::Gpu | Column::Cpu => return None,
            _ => &one.value,
        };
        Some(all.place(|out| out.extend([&one.project, " ", one.axis.name(), " ", kind])))
    });
    distinct(kinds)
}

/// Chooses greedily, by new kinds for each job, or for each second where there are times. Jobs of the
/// `_lite` workflow are passed over. The result has the producers too, in the plan's order.
pub(crate) fn smoke_jobs<'a>(
    plan: &'a Plan,
    is_wanted: impl Fn(&Job) -> bool,
    timings: Option<&Timings>,
) -> Vec<Job<'a>> {
    let mut all = Tally::default();
    let mut candidates: Vec<_> = (plan.jobs())
        .filter(|job| !plan.part_of(job.combination.entry).is_lite && is_wanted(job))
        .map(|job| Candidate {
            kinds: kinds_of(&job, &mut all),
            job,
        })
        .collect();
    let seconds: Vec<_> = plan
        .jobs()
        .map(|job| Some(timings?.of(&job)?.seconds))
        .collect();
    let longest = seconds.iter().flatten().copied().max().unwrap_or(1);
    let (mut is_kept, mut is_chosen) = (vec![false; all.texts.len()], vec![false; seconds.len()]);
    loop {
        candidates.retain(|one| one.kinds.iter().any(|&kind| !is_kept[kind]));
        let worth = |one: &Candidate| {
            let gain = one.kinds.iter().filter(|&&kind| !is_kept[kind]).count();
            let places = with_producer(&one.job).map(|job| job.index.index());
            let added = places.filter(|&place| !is_chosen[place]);
            let cost: u64 = added.map(|place| seconds[place].unwrap_or(longest)).sum();
            gain as f64 / cost.max(1) as f64
        };
        let rated = candidates.iter().map(|one| (worth(one), one));
        let Some((_, best)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return plan
                .jobs()
                .filter(|job| is_chosen[job.index.index()])
                .collect();
        };
        best.kinds.iter().for_each(|&kind| is_kept[kind] = true);
        with_producer(&best.job).for_each(|job| is_chosen[job.index.index()] = true);
    }
}

impl OverrideReport {
    /// `plan` is what the change would run.
    pub(crate) fn for_smoke(
        plan: &Plan,
        is_wanted: impl Fn(&Job) -> bool,
        timings: Option<&Timings>,
    ) -> Self {
        let chosen = smoke_jobs(plan, is_wanted, timings);
        let mut report = Self::for_jobs(chosen.iter().copied());
        if chosen.is_empty() {
            report.summary =
                "No job was chosen: none belongs to a project that the change builds in full."
                    .into();
        } else {
            report.left_out = left_out(plan, &chosen);
        }
        report
    }
}

fn left_out(plan: &Plan, chosen: &[Job]) -> Vec<String> {
    let kept: FxHashSet<_> = chosen.iter().flat_map(|job| Covered::by(job)).collect();
    let mut lost: Vec<_> = plan.covered().difference(&kept).cloned().collect();
    lost.order_by(Covered::order);
    let (mut whole, mut parts) = (Vec::new(), Vec::new());
    for own in lost.chunk_by(|one, next| one.project == next.project) {
        match kept.iter().any(|one| one.project == own[0].project) {
            true => parts.push(format!("It has no job of {}.", Covered::sum_up(own))),
            false => whole.push(&own[0].project),
        }
    }
    let (all, rest) = (plan.job_count(), plan.job_count() - chosen.len());
    let count = (rest > 0).then(|| {
        format!(
            "It leaves out {} of the change's {}.",
            thousands(rest),
            counted(all, "job")
        )
    });
    let whole =
        (!whole.is_empty()).then(|| format!("It has no job at all of {}.", listed(whole, "or")));
    count.into_iter().chain(parts).chain(whole).collect()
}
