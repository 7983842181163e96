//! The legs that nothing tries before the merge.

use fanout_syntax::{Node, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{GridLeg, LateLeg, LiveRows};
use crate::datum::{Datum, Pending};
use crate::event::{RunFacts, UsualEvent};
use crate::folder::WorkflowFolder;
use crate::run::{ActionsJob, RunState};
use crate::workflow::{DeclaredJob, Purpose, WorkflowFile};

/// The jobs that a row passes through, from the outermost caller to the one that has the steps.
type Chain<'a> = Vec<(&'a WorkflowFile, &'a DeclaredJob)>;

impl WorkflowFolder {
    pub(super) fn mark_late_legs(&self, legs: &mut [GridLeg], facts: &RunFacts) {
        use UsualEvent::{Draft, Fork, MergeQueue, PullRequest, Push, Release, Schedule, Tag};
        let may_run = |leg: &GridLeg, events: &[UsualEvent]| {
            events
                .iter()
                .any(|&event| leg.state(event) != RunState::Skipped)
        };
        let mut is_early: Vec<_> = legs
            .iter()
            .map(|leg| may_run(leg, &[PullRequest, Draft, Fork, MergeQueue]))
            .collect();
        if !is_early.contains(&false) {
            return;
        }
        let mut tried = FxHashMap::default();
        let mut note = |file: usize, job: &ActionsJob| {
            tried
                .entry((file, job.id.clone()))
                .or_insert_with(|| self.chain(file, &job.id));
        };
        for (leg, _) in legs.iter().zip(&is_early).filter(|pair| *pair.1) {
            note(leg.file, &leg.job);
        }
        for facts in before_the_merge(facts) {
            let run = self.run(&facts);
            run.live_jobs().for_each(|(file, job)| note(file, job));
            let rows = LiveRows::new(run.live_jobs());
            for (leg, is_early) in legs.iter().zip(&mut is_early) {
                *is_early |= rows.state(leg.file, &leg.job) != RunState::Skipped;
            }
        }
        // For each piece of work that is tried, the outermost jobs that do it.
        let mut doers = FxHashMap::<String, FxHashSet<Span>>::default();
        for chain in tried.values() {
            for work in chain.iter().filter_map(|link| work(link.1)) {
                doers.entry(work).or_default().insert(chain[0].1.span);
            }
        }
        let mut purposes = FxHashMap::default();
        for (leg, _) in legs.iter_mut().zip(is_early).filter(|pair| !pair.1) {
            let id = (leg.file, leg.job.id.clone());
            let has_early_legs = tried.contains_key(&id);
            let purpose = *purposes.entry(id).or_insert_with(|| {
                let chain = self.chain(leg.file, &leg.job.id);
                let mut twins = chain
                    .iter()
                    .filter_map(|link| doers.get(&work(link.1)?))
                    .flatten();
                match () {
                    _ if has_early_legs => Some(Purpose::Check),
                    _ if twins.any(|twin| *twin != chain[0].1.span) => None,
                    _ => Some(purpose(&chain)),
                }
            });
            leg.late = purpose.and_then(|purpose| match purpose {
                _ if !may_run(leg, &[Push, Schedule]) => {
                    may_run(leg, &[Tag, Release]).then_some(LateLeg::Release)
                }
                Purpose::Planning => None,
                Purpose::Release => Some(LateLeg::Release),
                Purpose::Housekeeping => Some(LateLeg::Housekeeping),
                Purpose::Check if may_run(leg, &[Push]) => Some(LateLeg::Push),
                Purpose::Check => Some(LateLeg::Schedule),
            });
        }
    }

    fn chain(&self, file: usize, id: &str) -> Chain<'_> {
        let mut next = Some(file);
        let link = |id: &str| {
            let file = &*self.files[next?];
            let job = file.jobs.iter().find(|job| job.id == id)?;
            next = self.callee(job);
            Some((file, job))
        };
        id.split('/').map_while(link).collect()
    }
}

fn purpose(chain: &Chain) -> Purpose {
    let mut purposes = chain.iter().map(|(file, job)| file.purpose(job));
    purposes
        .find(|purpose| *purpose != Purpose::Check)
        .unwrap_or(Purpose::Check)
}

/// What a job does, as a text that its twins share: the workflow that it calls, or its steps. Actions
/// count without their versions, and steps without their names.
fn work(job: &DeclaredJob) -> Option<String> {
    fn unversioned(target: &str) -> &str {
        target.split('@').next().unwrap_or_default()
    }
    if let Some((target, _)) = &job.uses {
        return Some(job.callee().unwrap_or(unversioned(target)).into());
    }
    let mut text = String::new();
    for step in job.steps() {
        let part = |key| {
            step.get(key)
                .and_then(Node::as_text)
                .unwrap_or_default()
                .trim()
        };
        text += &format!("{}\0{}\0", unversioned(part("uses")), part("run"));
        for pair in step.get("with").map_or(&[][..], Node::pairs) {
            let [key, value] =
                [&pair.key, &pair.value].map(|node| Datum::from_scalar(node).unwrap_or_default());
            text += &format!("{}={}\0", key.text(), value.text());
        }
    }
    (!text.is_empty()).then_some(text)
}

/// What else tries a change: any activity on an open pull request, and a push to its branch. That
/// branch has the name under which CCCL and others mirror a pull request.
fn before_the_merge(facts: &RunFacts) -> [RunFacts; 2] {
    let mut active = facts.under(UsualEvent::PullRequest);
    let action = Pending::present("github.event.action").other_than("closed".into());
    active.add_github(vec!["event".into(), "action".into()], &action.into());
    let label = Pending::named("github.event.label");
    active.add_github(vec!["event".into(), "label".into()], &label.into());
    let mut pushed = facts.under(UsualEvent::Branch);
    pushed.add_github(vec!["ref_name".into()], &Datum::from("pull-request/1"));
    [active, pushed]
}
