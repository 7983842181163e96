//! Groups a run's failures by what they have in common, so that one cause reads as one failure.

use std::cmp::Reverse;

use fanout_gates::{LegState, quoted};
use fanout_matrix::Job;
use fanout_syntax::{Order, counted, grouped, thousands};

use super::names::job_stem;
use super::overlay::RunOverlay;
use super::run_jobs::RunJobs;

fanout_syntax::reports! {
    /// The likeliest common cause comes first.
    pub struct LikeFailures {
        /// Such as "Red: 12 of the 14 jobs with `gcc13` that ran".
        pub summary: String,
        /// The ids that they have in the report's `jobs`.
        pub jobs: Vec<String>,
    }
}

/// A job that ran to its end.
struct Finished {
    id: String,
    is_red: bool,
    /// Phrases that complete "the jobs …".
    traits: Vec<String>,
}

pub(super) fn of_matrix(overlay: &RunOverlay) -> Vec<LikeFailures> {
    let finished = |job: Job| {
        let project = quoted(&job.project().key);
        let traits = [
            Some(format!(
                "of type {} in {project}",
                quoted(&job.job_type().key)
            )),
            Some(format!("with {}", quoted(&job.host_tag()))),
            Some(format!("in {project}")),
            job.runs_on().map(|gpu| format!("on {}", quoted(&gpu.key))),
            Some(format!("with CTK {}", job.cuda())),
            job.is_windows().then(|| "on Windows".to_owned()),
        ];
        Some(Finished {
            is_red: is_red(overlay.result(job.index).state)?,
            id: job.id(),
            traits: traits.into_iter().flatten().collect(),
        })
    };
    group(&Vec::from_iter(overlay.plan.jobs().filter_map(finished)))
}

/// Each job's id is its number in the run's listing, counted from 1.
pub(super) fn of_workflow(run: &RunJobs) -> Vec<LikeFailures> {
    let jobs = run
        .outside
        .iter()
        .zip(1..)
        .filter_map(|(job, number): (_, usize)| {
            let runner = (!job.runner.is_empty()).then(|| format!("on {}", quoted(&job.runner)));
            let name = format!("of {}", quoted(job_stem(&job.name)));
            Some(Finished {
                is_red: is_red(run.state_of(job))?,
                id: number.to_string(),
                traits: [name].into_iter().chain(runner).collect(),
            })
        });
    group(&Vec::from_iter(jobs))
}

/// None for a job that did not run to its end.
fn is_red(state: LegState) -> Option<bool> {
    matches!(state, LegState::Red | LegState::Green).then_some(state == LegState::Red)
}

/// A trait explains the more, the more failures have it and the fewer green jobs do.
fn group(jobs: &[Finished]) -> Vec<LikeFailures> {
    let marked = (jobs.iter().enumerate())
        .flat_map(|(at, job)| job.traits.iter().map(move |phrase| (&**phrase, at)));
    let counted_red = |(phrase, mut places): (_, Vec<usize>)| {
        let all = places.len();
        places.retain(|&at| jobs[at].is_red);
        (phrase, (places, all))
    };
    let mut traits: Vec<_> = grouped(marked).into_iter().map(counted_red).collect();
    traits.order_by_key(|(_, (red, all))| Reverse((red.len() as u64).pow(2) * 1000 / *all as u64));
    let mut is_left: Vec<bool> = jobs.iter().map(|job| job.is_red).collect();
    let mut groups = Vec::new();
    for (phrase, (red, all)) in traits {
        let own: Vec<usize> = red.iter().copied().filter(|&at| is_left[at]).collect();
        if own.len() > 1 {
            own.iter().for_each(|&at| is_left[at] = false);
            let share = format!("{} of the {}", thousands(own.len()), counted(all, "job"));
            let more = if own.len() < red.len() {
                "Also red"
            } else {
                "Red"
            };
            groups.push(LikeFailures {
                summary: format!("{more}: {share} {phrase} that ran"),
                jobs: own.iter().map(|&at| jobs[at].id.clone()).collect(),
            });
        }
    }
    let single = jobs.iter().zip(is_left).filter(|(_, is_left)| *is_left);
    groups.extend(single.map(|(job, _)| LikeFailures {
        summary: "Red: 1 job".to_owned(),
        jobs: vec![job.id.clone()],
    }));
    groups
}
