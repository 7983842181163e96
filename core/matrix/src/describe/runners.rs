//! Jobs by runner pool, and how near the plan is to GitHub's limits.

use fanout_syntax::{Order, excerpt};

use super::Tally;
use crate::expand::Role;
use crate::index::{Indices, JobIndex};
use crate::plan::{Group, Job, Plan};

const MATRIX_JOBS: usize = 256;
const OUTPUT_BYTES: usize = 1 << 20;
/// The keys, quotes, escapes, id and other short fields of one job, as CI hands it to GitHub.
const JOB_OVERHEAD: usize = 106;
const STAGE_OVERHEAD: usize = 42;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub runner: String,
    pub jobs: usize,
    pub has_gpu: bool,
}

/// The runner pools that the plan uses, the busiest first.
pub fn runner_pools(plan: &Plan) -> Vec<Pool> {
    let mut runners = Tally::default();
    let mut pools = Vec::new();
    for job in plan.jobs() {
        let place = runners.place(|out| job.write_runner(out));
        if place == pools.len() {
            pools.push(Pool {
                runner: runners.texts[place].clone(),
                jobs: 0,
                has_gpu: job.job_type().on_gpu,
            });
        }
        pools[place].jobs += 1;
    }
    pools.order_by_key(|pool| std::cmp::Reverse(pool.jobs));
    pools
}

/// The use of one of GitHub's limits, in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gauge {
    /// Such as "standalone jobs in a group".
    pub what: &'static str,
    /// Such as "`CUB nvcc GCC`"; empty for the whole plan.
    pub place: String,
    pub used: usize,
    pub limit: usize,
    /// The jobs that count are those in this range, with this role if there is one.
    jobs: (Indices<JobIndex>, Option<Role>),
}

impl Gauge {
    pub fn is_passed(&self) -> bool {
        self.used > self.limit
    }

    pub fn jobs<'a>(&self, plan: &'a Plan) -> impl Iterator<Item = Job<'a>> + use<'a> {
        let (range, role) = self.jobs.clone();
        plan.jobs_in(range)
            .filter(move |job| role.is_none_or(|role| job.role == role))
    }
}

/// False if the plan is surely within every limit. Unlike the gauges, it needs no order of the jobs.
pub(crate) fn may_pass_github_limits(plan: &Plan) -> bool {
    let mut by_group_and_role = vec![[0; 3]; plan.groups.len()];
    for (group, job) in plan.unsorted_jobs() {
        by_group_and_role[group.index()][job.role as usize] += 1;
    }
    let most_alike = by_group_and_role.iter().flatten().max();
    plan.groups.len().max(*most_alike.unwrap_or(&0)) > MATRIX_JOBS
        || output_bytes(plan) > OUTPUT_BYTES
}

fn output_bytes(plan: &Plan) -> usize {
    let jobs = plan.unsorted_jobs().map(|(_, job)| {
        let stages = usize::from(job.role == Role::Producer);
        JOB_OVERHEAD + job.text_bytes as usize + stages * STAGE_OVERHEAD
    });
    let names = plan.groups.iter().map(|group| group.name.len());
    // GitHub measures an output as UTF-16.
    2 * jobs.chain(names).sum::<usize>()
}

/// For each limit, every place that passes it, or else the place that comes nearest.
pub fn github_limits(plan: &Plan) -> Vec<Gauge> {
    let whats = [
        "standalone jobs in a group",
        "stages in a group",
        "consumers in a stage",
        "groups in a dispatch",
    ];
    let mut gauges = whats.map(|what| {
        vec![Gauge {
            what,
            place: String::new(),
            used: 0,
            limit: MATRIX_JOBS,
            jobs: (Indices::first(0), None),
        }]
    });
    let mut offer = |kind: usize, used: usize, place: &dyn Fn() -> String, jobs| {
        let kept = &mut gauges[kind];
        if used > MATRIX_JOBS || used > kept[0].used {
            kept.retain(Gauge::is_passed);
            kept.push(Gauge {
                what: whats[kind],
                place: place(),
                used,
                limit: MATRIX_JOBS,
                jobs,
            });
        }
    };
    let mut dispatches = [0; 4];
    for group in &plan.groups {
        let (mut standalone, mut stages) = (0, 0);
        for job in plan.jobs_in(group.jobs.clone()) {
            standalone += usize::from(job.role == Role::Standalone);
            if job.role == Role::Producer {
                stages += 1;
                let consumers = job.consumer_count();
                offer(
                    2,
                    consumers,
                    &|| excerpt(&job.name()),
                    (job.consumer_indices(), None),
                );
            }
        }
        offer(
            0,
            standalone,
            &|| excerpt(&group.name),
            (group.jobs.clone(), Some(Role::Standalone)),
        );
        offer(
            1,
            stages,
            &|| excerpt(&group.name),
            (group.jobs.clone(), Some(Role::Producer)),
        );
        let system = 2 * usize::from(is_windows(plan, group));
        dispatches[system] += usize::from(standalone > 0);
        dispatches[system + 1] += usize::from(stages > 0);
    }
    let names = [
        "Linux standalone",
        "Linux two-stage",
        "Windows standalone",
        "Windows two-stage",
    ];
    let everything = Indices::first(plan.job_count());
    for (index, used) in dispatches.into_iter().enumerate() {
        offer(
            3,
            used,
            &|| names[index].into(),
            (
                everything.clone(),
                Some([Role::Standalone, Role::Producer][index % 2]),
            ),
        );
    }
    let output = Gauge {
        what: "bytes of job output",
        place: String::new(),
        used: output_bytes(plan),
        limit: OUTPUT_BYTES,
        jobs: (everything, None),
    };
    gauges.into_iter().flatten().chain([output]).collect()
}

fn is_windows(plan: &Plan, group: &Group) -> bool {
    plan.job(group.jobs.start()).is_windows()
}
