//! Where removed jobs went: into another workflow, or nowhere.

use std::rc::Rc;

use fanout_matrix::{Column, Covered, Job, Tag};
use fanout_syntax::{Order, counted, listed, thousands};
use rustc_hash::{FxHashMap, FxHashSet};

use super::section::{
    JobSet, JobSign, ReviewRow, ReviewSection, all_jobs, describe, rows_by_project,
};
use crate::diff::{JobKey, MatrixDiff, MatrixWorkflowDiff};

#[derive(Default)]
pub(super) struct Retired {
    /// Each job once, whichever workflows lost it.
    pub(super) nowhere: Vec<JobSet>,
    /// How many of those a like job replaces.
    replaced: usize,
    pub(super) still_run: Vec<SurvivingJobs>,
    /// The workflows whose jobs are unknown, and which may run any of them.
    unknown: Vec<Rc<str>>,
}

/// Jobs that one workflow lost, and that the same others run.
pub(super) struct SurvivingJobs {
    pub(super) from: Rc<str>,
    pub(super) workflows: Vec<Rc<str>>,
    pub(super) jobs: JobSet,
    /// What `environment` is there in place of what, if that differs.
    environment: Option<String>,
}

/// Whether the job that replaces this one differs only by later toolkits, compilers or standards.
fn is_bump(before: &Job, after: &Job) -> bool {
    let pairs = Covered::by(before).zip(Covered::by(after));
    let mut differing = pairs.filter(|(old, new)| old != new).peekable();
    differing.peek().is_some() && differing.all(|(old, new)| new.is_later_than(&old))
}

/// What a job tests, but for its environment. GPUs of one SM stand in for each other.
fn tested_by(job: &Job) -> String {
    use Column::{Cpu, Device, Host, Job as Type, Python, Sm, Std, Toolkit};
    let mut text = job.project().key.to_string();
    for column in [Type, Toolkit, Host, Device, Std, Sm, Cpu, Python] {
        text.push('\0');
        column.write(job, &mut text);
    }
    for tag in [
        Tag::PyCtkMode,
        Tag::CodegenTarget,
        Tag::CmakeOptions,
        Tag::Args,
    ] {
        text.extend(["\0", job.carried(tag).map_or("", |value| &value.text)]);
    }
    let sms = job.runs_on().into_iter().flat_map(|gpu| &gpu.sm);
    sms.fold(text, |text, sm| text + "\0" + &sm.text)
}

/// The jobs of one workflow of the head.
struct Standing<'a> {
    name: &'a Rc<str>,
    keys: FxHashSet<JobKey>,
    /// With the environments in which it is tested.
    tested: FxHashMap<String, Vec<&'a str>>,
}

/// The workflows that have the job. Failing that, those that have it in another environment, and how that differs.
fn holders(job: &Job, standing: &[Standing]) -> (Vec<Rc<str>>, Option<String>) {
    let (key, tested, own) = (JobKey::of(job), tested_by(job), job.environment());
    let has_it = |other: &&Standing| {
        other.keys.contains(&key)
            || other
                .tested
                .get(&tested)
                .is_some_and(|all| all.contains(&own))
    };
    let exact: Vec<_> = standing
        .iter()
        .filter(has_it)
        .map(|other| other.name.clone())
        .collect();
    let alike =
        (standing.iter()).filter_map(|other| Some((other.name, other.tested.get(&tested)?[0])));
    match alike.clone().next().filter(|_| exact.is_empty()) {
        None => (exact, None),
        Some((_, theirs)) => (
            alike
                .filter(|(_, other)| *other == theirs)
                .map(|(name, _)| name.clone())
                .collect(),
            Some(format!("with `environment` {theirs} in place of {own}")),
        ),
    }
}

impl Retired {
    pub(super) fn of(matrix: &MatrixDiff) -> Self {
        let real = || {
            matrix
                .workflows
                .iter()
                .filter(|workflow| workflow.runs_real_jobs())
        };
        let mut retired = Self::default();
        if real().all(|workflow| workflow.diff.removed.len() == workflow.diff.changed()) {
            return retired;
        }
        let standing = real().map(|workflow| Standing {
            name: &workflow.name,
            keys: workflow.new.jobs().map(|job| JobKey::of(&job)).collect(),
            tested: workflow
                .new
                .jobs()
                .fold(FxHashMap::default(), |mut tested, job| {
                    tested
                        .entry(tested_by(&job))
                        .or_default()
                        .push(job.environment());
                    tested
                }),
        });
        let (standing, mut seen) = (standing.collect::<Vec<_>>(), FxHashSet::default());
        real().for_each(|workflow| retired.follow(workflow, &standing, &mut seen));
        let unknown = real().filter(|workflow| !workflow.new.is_accepted());
        retired.unknown = unknown.map(|workflow| workflow.name.clone()).collect();
        retired
    }

    fn follow(
        &mut self,
        workflow: &MatrixWorkflowDiff,
        standing: &[Standing],
        seen: &mut FxHashSet<JobKey>,
    ) {
        let empty = || JobSet::new(JobSign::Removed, &workflow.old, []);
        let (mut nowhere, mut places) = (empty(), FxHashMap::default());
        for group in workflow
            .diff
            .changes
            .iter()
            .filter(|group| !group.is_same_job)
        {
            for (at, &index) in group.removed.iter().enumerate() {
                let job = workflow.old.job(index);
                if (group.added.get(at)).is_some_and(|&next| is_bump(&job, &workflow.new.job(next)))
                {
                    continue;
                }
                let key = JobKey::of(&job);
                let (workflows, environment) = holders(&job, standing);
                if workflows.is_empty() && seen.insert(key) {
                    nowhere.indices.push(job.index);
                    self.replaced += usize::from(!group.added.is_empty());
                } else if !workflows.is_empty() && !workflows.contains(&workflow.name) {
                    let place = *places
                        .entry((workflows.clone(), environment.clone()))
                        .or_insert_with(|| {
                            self.still_run.push(SurvivingJobs {
                                from: workflow.name.clone(),
                                workflows,
                                jobs: empty(),
                                environment,
                            });
                            self.still_run.len() - 1
                        });
                    self.still_run[place].jobs.indices.push(job.index);
                }
            }
        }
        nowhere.indices.order_by(Ord::cmp);
        self.nowhere
            .extend((!nowhere.indices.is_empty()).then_some(nowhere));
    }

    pub(super) fn section(&self) -> Option<ReviewSection> {
        let mut rows = rows_by_project(&self.nowhere);
        rows.iter_mut()
            .for_each(|row| row.text = describe(&row.jobs));
        for lost in self.still_run.chunk_by(|one, next| one.from == next.from) {
            let ways = lost.iter().map(|one| {
                let (count, workflows) = (
                    thousands(one.jobs.indices.len()),
                    listed(&one.workflows, "and"),
                );
                match &one.environment {
                    Some(difference) => format!("{count} in {workflows}, {difference}"),
                    None => format!("{count} in {workflows}"),
                }
            });
            rows.push(ReviewRow {
                label: format!("from {}", lost[0].from),
                text: format!("run elsewhere: {}", ways.collect::<Vec<_>>().join("; ")),
                details: Vec::new(),
                jobs: lost.iter().map(|one| one.jobs.clone()).collect(),
            });
        }
        (!rows.is_empty()).then(|| ReviewSection {
            id: "nowhere",
            title: match self.nowhere.is_empty() {
                true => "Removed jobs".into(),
                false => "Now runs nowhere".into(),
            },
            summary: self.summary(),
            rows,
            snippet: None,
        })
    }

    fn summary(&self) -> String {
        let count = all_jobs(&self.nowhere).count();
        let jobs = counted(count, "removed job") + " that no workflow has";
        let mut summary = match self.replaced {
            _ if count == 0 => return "Each still runs in another workflow.".into(),
            0 => jobs,
            all if all == count => {
                format!("{jobs}, though a like job replaces each")
            }
            some => format!("{jobs}, though like jobs replace {}", thousands(some)),
        };
        if !self.unknown.is_empty() {
            summary += &format!("; the jobs of {} are unknown", listed(&self.unknown, "and"));
        }
        summary + "."
    }
}
