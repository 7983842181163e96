//! Jobs by runner pool, and how near the plan is to GitHub's limits.

use fanout_syntax::excerpt;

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
    pools.sort_by_key(|pool| std::cmp::Reverse(pool.jobs));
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
    let (mut dispatches, mut characters) = ([0; 4], 0);
    for group in &plan.groups {
        let (mut standalone, mut stages) = (0, 0);
        for job in plan.jobs_in(group.jobs.clone()) {
            characters += JOB_OVERHEAD + plan.occurrences[job.occurrence()].text_bytes as usize;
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
        characters += stages * STAGE_OVERHEAD + group.name.len();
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
    // GitHub measures an output as UTF-16.
    let output = Gauge {
        what: "bytes of job output",
        place: String::new(),
        used: 2 * characters,
        limit: OUTPUT_BYTES,
        jobs: (everything, None),
    };
    gauges.into_iter().flatten().chain([output]).collect()
}

fn is_windows(plan: &Plan, group: &Group) -> bool {
    plan.job(group.jobs.start()).is_windows()
}
