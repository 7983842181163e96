//! Finds each planned job in a run.

use std::cmp::Reverse;

use fanout_gates::{JobRecord, LegState};
use fanout_matrix::{Job, JobIndex, Plan, Role};
use fanout_syntax::Order;
use rustc_hash::FxHashMap;

use super::names::bare_group;
use super::run_jobs::{RunJobs, StagedJob};

/// What a run says of one planned job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobResult {
    pub state: LegState,
    /// Its latest attempt, if the run lists it.
    pub seen: Option<JobRecord>,
    /// The failed producer that kept this consumer from running.
    pub blocked_by: Option<JobIndex>,
    /// Other planned jobs have its name and another result, and the run does not tell them apart.
    pub is_ambiguous: bool,
}

impl JobResult {
    pub fn seconds(&self) -> Option<u64> {
        self.seen
            .as_ref()
            .filter(|_| self.state != LegState::Skipped)?
            .seconds
    }

    pub fn wait_seconds(&self) -> Option<u64> {
        self.seen.as_ref()?.wait_seconds
    }
}

/// A result for each job of the plan, and the run's matrix jobs that the plan lacks.
pub(super) fn join(plan: &Plan, run: &RunJobs) -> (Vec<JobResult>, Vec<JobRecord>) {
    let mut planned: Vec<Vec<Job>> = vec![Vec::new(); run.jobs.values.len()];
    for job in plan.jobs() {
        if let Some(at) = run.jobs.find(&job) {
            planned[at].push(job);
        }
    }
    let mut found: Vec<Option<&StagedJob>> = vec![None; plan.job_count()];
    let mut unplanned = Vec::new();
    let mut ambiguous = vec![false; plan.job_count()];
    for (planned, seen) in planned.iter().zip(&run.jobs.values) {
        let (spare, is_ambiguous) = pair(planned, seen, &mut found);
        planned
            .iter()
            .for_each(|job| ambiguous[job.index.index()] = is_ambiguous);
        unplanned.extend(spare.into_iter().map(|staged| staged.job.clone()));
    }
    let unseen = if run.is_under_way() {
        LegState::Pending
    } else {
        LegState::Absent
    };
    let result = |job: Job| {
        let own = found[job.index.index()].map(|staged| &staged.job);
        let producer = job
            .producer()
            .and_then(|producer| Some((producer, found[producer.index.index()]?)));
        let has_failed = |seen: &JobRecord| run.state_of(seen) == LegState::Red;
        let blocker = producer.filter(|(_, staged)| has_failed(&staged.job));
        let is_stage_skipped = producer.is_some_and(|(_, staged)| {
            let group = bare_group(&job.group().name).to_owned();
            run.skipped_stages.contains(&(group, staged.stage.clone()))
        });
        let state = match own {
            Some(seen) => run.state_of(seen),
            None if is_stage_skipped => LegState::Skipped,
            None if blocker.is_some() => LegState::Absent,
            None => unseen,
        };
        let never_ran = matches!(state, LegState::Skipped | LegState::Absent);
        JobResult {
            state,
            seen: own.cloned(),
            blocked_by: blocker
                .filter(|_| never_ran)
                .map(|(producer, _)| producer.index),
            is_ambiguous: ambiguous[job.index.index()],
        }
    };
    (plan.jobs().map(result).collect(), unplanned)
}

/// Pairs the planned and the seen jobs of one name: by their stage if its id has not shifted, and
/// otherwise the worst first. Gives the seen jobs that are left, and whether the pairing is a guess.
fn pair<'a>(
    planned: &[Job],
    seen: &'a [StagedJob],
    found: &mut [Option<&'a StagedJob>],
) -> (Vec<&'a StagedJob>, bool) {
    let mut spare: Vec<&StagedJob> = seen.iter().collect();
    spare.order_by_key(|staged| Reverse((staged.job.attempt_number(), staged.job.badness())));
    let mut unsure: Vec<&Job> = Vec::new();
    // For each stage, how many of the planned jobs it has, and how many of the seen ones.
    let stages: Vec<String> = planned.iter().map(stage_of).collect();
    let mut counts: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    stages
        .iter()
        .for_each(|stage| counts.entry(stage).or_default().0 += 1);
    seen.iter()
        .for_each(|staged| counts.entry(&staged.stage).or_default().1 += 1);
    let is_sure = |staged: &&StagedJob| counts[&*staged.stage] == (1, 1);
    let (sure, mut spare): (Vec<&StagedJob>, Vec<&StagedJob>) =
        spare.into_iter().partition(is_sure);
    let sure: FxHashMap<&str, _> = sure
        .into_iter()
        .map(|staged| (&*staged.stage, staged))
        .collect();
    for (job, stage) in planned.iter().zip(&stages) {
        found[job.index.index()] = sure.get(&**stage).copied();
        unsure.extend(found[job.index.index()].is_none().then_some(job));
    }
    let paired: Vec<_> = spare.drain(..unsure.len().min(spare.len())).collect();
    let differ = paired
        .iter()
        .any(|staged| staged.job.badness() != paired[0].job.badness());
    let is_ambiguous = differ || (!paired.is_empty() && paired.len() < unsure.len());
    for (job, staged) in unsure.into_iter().zip(paired) {
        found[job.index.index()] = Some(staged);
    }
    (spare, is_ambiguous)
}

fn stage_of(job: &Job) -> String {
    match job.role {
        Role::Standalone => String::new(),
        _ => job.producer().unwrap_or(*job).stage_id(),
    }
}
