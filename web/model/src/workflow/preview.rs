//! One workflow under the event and the values that a form gives: what the page shows of it.

use std::rc::Rc;

use fanout_actions::{
    ActionsJob, FolderRun, MergeRules, RunFacts, RunState, UsualEvent, WorkflowFolder,
};
use fanout_engine::{
    Change, CheckedWorkflows, EventAnswer, EventGridReport, EventQuestion, Repository, Text,
};
use fanout_gates::GateResult;
use fanout_syntax::{
    Diagnostic, Severity, SourceId, Span, Verdict, counted, distinct, sort_distinct, thousands,
};

use super::form::{AwaitedField, WorkflowForm};
use super::order::parents_first;
use crate::link::Fields;

/// Starts the name of an event that only the workflow's `on` offers, such as `on:issue_comment`.
const OWN_EVENT: &str = "on:";
const CALLED: &str = "workflow_call";

pub struct WorkflowPreview {
    /// The workflow, then those that it calls.
    pub folder: Rc<WorkflowFolder>,
    /// Those that hold whatever the event, and the errors that this one brings out.
    pub diagnostics: Rc<Vec<Diagnostic>>,
    pub events: Vec<EventOffer>,
    /// The name of the one on show.
    pub event: String,
    pub awaited: Vec<AwaitedField>,
    pub run: FolderRun,
    /// What was taken from the repository and its change, in a sentence.
    pub assumptions: Option<String>,
    pub(super) assumed: Vec<String>,
    /// Why the answer may not be the one that was meant, such as a misspelt value.
    pub caveats: Vec<String>,
    pub repository: Repository,
    /// Those of the event on show, with the values that were given.
    pub(super) facts: RunFacts,
    /// None if the branch's rules were not read.
    pub(super) rules: Option<MergeRules>,
    /// The event on show, and every value that it was given.
    pub(super) asked: EventQuestion,
    pub(super) change: Change,
    /// The run's rows, each after those that it needs, with the index of its start in the run.
    pub(crate) jobs: Vec<(usize, ActionsJob)>,
    /// What was given for every event.
    question: EventQuestion,
    /// What was given for each usual event, in their order.
    given: Vec<Vec<(String, String)>>,
}

/// An event that can be picked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventOffer {
    pub name: String,
    pub title: String,
    /// Such as `4 jobs, 1 unknown`.
    pub tally: String,
}

struct Attempt {
    offer: EventOffer,
    question: EventQuestion,
    run: FolderRun,
    awaited: Vec<AwaitedField>,
}

impl WorkflowPreview {
    /// None if there is no text at `path`. Without an event in the form, it takes one that starts the workflow.
    pub fn of(repository: &Repository, change: &Change, path: &str, form: &Fields) -> Option<Self> {
        let folder = repository.github_workflows(&[path]);
        (!folder.files.is_empty()).then(|| Self::new(repository, change, folder, form))
    }

    /// The path of a workflow that belongs to no repository, as in a lesson or an embed.
    pub const LONE_PATH: &str = "workflow.yml";

    pub fn alone(text: &str, form: &Fields) -> Self {
        Self::beside(Repository::default(), text, form)
    }

    /// A lone workflow, under the rules that `rules` holds.
    pub(crate) fn beside(rules: Repository, text: &str, form: &Fields) -> Self {
        let repository = rules.with(Self::LONE_PATH, Text::yours(Self::LONE_PATH, text));
        Self::new(
            &repository,
            &Change::default(),
            repository.github_workflows(&[Self::LONE_PATH]),
            form,
        )
    }

    fn new(
        repository: &Repository,
        change: &Change,
        folder: WorkflowFolder,
        form: &Fields,
    ) -> Self {
        let CheckedWorkflows {
            folder,
            mut diagnostics,
            rules,
        } = repository.check_workflows(folder);
        let form = WorkflowForm(form);
        let (common, mut caveats) = form.question();
        let facts_of = |question: &EventQuestion| {
            question
                .facts(repository, change, &folder)
                .unwrap_or_default()
        };
        let mut attempts = attempts(&folder, form, &common, &facts_of);
        let named = |name: &str| attempts.iter().position(|one| one.offer.name == name);
        let usual = [
            change.event.unwrap_or(UsualEvent::PullRequest),
            UsualEvent::Push,
        ];
        let mut likely = (usual.map(|event| event as usize).into_iter()).chain(0..attempts.len());
        let place = named(form.event()).or_else(|| likely.find(|&at| attempts[at].run.may_start()));
        let events = attempts.iter().map(|one| one.offer.clone()).collect();
        let given = attempts
            .iter()
            .map(|one| form.given(&one.awaited))
            .collect();
        let Attempt {
            offer,
            mut question,
            awaited,
            ..
        } = attempts.swap_remove(place.unwrap_or(0));
        question.values.extend(form.given(&awaited));
        let answer =
            (question.answer(repository, change, &folder)).unwrap_or_else(|problem| EventAnswer {
                caveats: vec![problem],
                ..EventAnswer::default()
            });
        let (assumptions, facts, run) = (answer.assumptions(), facts_of(&question), answer.run);
        caveats.extend(answer.caveats);
        let of_change = change
            .values
            .iter()
            .filter(|_| facts.event.is_some_and(UsualEvent::is_pull_request));
        question.values.splice(0..0, of_change.cloned());
        diagnostics.extend(run.errors.iter().cloned());
        // A required check that no job has is the fault of no one workflow, so each shows it.
        if rules.is_some() && repository.has_all_workflows() {
            let all = repository.checked_workflows().diagnostics.iter();
            diagnostics.extend(all.filter(|found| is_in_rules(&folder, found)).cloned());
        }
        sort_distinct(&mut diagnostics);
        let started = run.workflows.iter().enumerate();
        let jobs = started.flat_map(|(start, workflow)| {
            parents_first(&workflow.jobs).map(move |job| (start, job.clone()))
        });
        Self {
            jobs: jobs.collect(),
            diagnostics: Rc::new(diagnostics),
            events,
            event: offer.name,
            awaited,
            assumptions,
            assumed: answer.assumed,
            caveats,
            repository: repository.clone(),
            facts,
            rules,
            asked: question,
            change: change.clone(),
            question: common,
            given,
            folder,
            run,
        }
    }

    /// The number that spans into the workflow's own text carry.
    pub fn source_id(&self) -> SourceId {
        self.folder.files[0].source.id
    }

    /// Whether any job could be read. While none can, the jobs of the last text that had some stay on show.
    pub fn is_readable(&self) -> bool {
        self.declared().next().is_some()
    }

    /// GitHub runs a workflow whatever is wrong with the rules.
    pub fn verdict(&self) -> Verdict {
        let all = self.diagnostics.iter();
        Verdict::of(all.filter(|found| !is_in_rules(&self.folder, found)))
    }

    /// The repository's own workflows that it calls, and that were not read.
    pub fn unread_callees(&self) -> Vec<&str> {
        let files = &self.folder.files;
        let names = files.iter().flat_map(|file| file.callees());
        distinct(names.filter(|name| files.iter().all(|file| file.file_name != *name)))
    }

    pub fn count(&self, severity: Severity) -> usize {
        let all = self.diagnostics.iter();
        all.filter(|found| found.severity() == severity).count()
    }

    /// How many rows have this state.
    pub fn jobs_that(&self, state: RunState) -> usize {
        self.run.jobs().filter(|job| job.state == state).count()
    }

    /// The event in words, such as `a push to main`.
    pub fn occasion(&self) -> String {
        let own = self.event.strip_prefix(OWN_EVENT).unwrap_or_default();
        match (&self.run.event, own) {
            (Some(usual), _) => usual.clone(),
            (None, CALLED) => "a call from another workflow".into(),
            (None, _) => format!("`{own}`"),
        }
    }

    /// Why the event does not start the workflow, and the place that says so.
    pub fn refusal(&self) -> Option<(&str, Span)> {
        let reason = &self.run.workflows.first()?.reason;
        (!self.run.may_start()).then_some((&reason.text, reason.span))
    }

    /// A place in a text, for a link to it: `ci.yml:12`.
    pub fn locate(&self, span: Span) -> String {
        let source = self.folder.source(span.source);
        let name = source.name.rsplit('/').next().unwrap_or_default();
        format!("{name}:{}", source.position(span.start).line)
    }

    /// The key of each job whose legs are all known, and how many of them run.
    pub fn leg_counts(&self) -> Vec<(Span, usize)> {
        let count = |(id, span)| {
            let states = || self.rows_of(id).map(|row| self.jobs[row].1.state);
            let running = states().filter(|state| *state == RunState::Runs).count();
            states()
                .all(|state| state != RunState::Unknown)
                .then_some((span, running))
        };
        self.declared().filter_map(count).collect()
    }

    /// The rows of the job that this byte of the workflow belongs to.
    pub fn rows_at(&self, offset: usize) -> Vec<usize> {
        let above = self
            .declared()
            .filter(|(_, key)| key.range().start <= offset);
        above
            .last()
            .map_or(Vec::new(), |(id, _)| self.rows_of(id).collect())
    }

    /// The key of the workflow's own job that a row comes from.
    pub fn key_of(&self, row: usize) -> Option<Span> {
        let id = outermost(&self.jobs.get(row)?.1.id);
        self.declared().find(|job| job.0 == id).map(|job| job.1)
    }

    /// Every leg against the usual events, each with the values that were given for it.
    pub fn grid(&self) -> GateResult<EventGridReport> {
        let constants = self
            .question
            .constants(&self.repository)
            .unwrap_or_default();
        let facts_of = |event: UsualEvent| {
            let mut facts = constants.under(event);
            for (name, text) in &self.given[event as usize] {
                // The form has tried each of these.
                let _ = facts.give(name, text);
            }
            facts
        };
        let grid = self.folder.grid_by_event(&constants, &facts_of);
        self.repository
            .event_grid_report(&self.folder, &grid, false)
    }

    fn declared(&self) -> impl Iterator<Item = (&str, Span)> {
        self.folder.asked().iter().flat_map(|file| file.job_keys())
    }

    fn rows_of(&self, id: &str) -> impl Iterator<Item = usize> {
        (0..self.jobs.len()).filter(move |&row| outermost(&self.jobs[row].1.id) == id)
    }
}

fn is_in_rules(folder: &WorkflowFolder, found: &Diagnostic) -> bool {
    (folder.rule_sources().iter()).any(|source| source.id == found.span.source)
}

fn outermost(id: &str) -> &str {
    id.split_once('/').map_or(id, |(caller, _)| caller)
}

/// The usual events in their order, then each of the workflow's own that none of them stands for.
fn attempts(
    folder: &WorkflowFolder,
    form: WorkflowForm,
    common: &EventQuestion,
    facts_of: &dyn Fn(&EventQuestion) -> RunFacts,
) -> Vec<Attempt> {
    let attempt = |name: String, title: &str, event, other_event| {
        let question = EventQuestion {
            event,
            other_event,
            ..common.clone()
        };
        let (run, awaited) = form.run(folder, facts_of(&question));
        let (title, tally) = (title.into(), tally(&run));
        Attempt {
            offer: EventOffer { name, title, tally },
            question,
            run,
            awaited,
        }
    };
    let usual = |event: UsualEvent| attempt(event.name().into(), event.title(), Some(event), None);
    let mut attempts = Vec::from(UsualEvent::ALL.map(usual));
    for event in folder.asked().iter().flat_map(|file| file.events()) {
        let mut starts = attempts.iter().flat_map(|attempt| &attempt.run.workflows);
        if !starts.any(|start| start.event.as_deref() == Some(event) && start.starts != Some(false))
        {
            attempts.push(attempt(
                format!("{OWN_EVENT}{event}"),
                event,
                None,
                Some(event.into()),
            ));
        }
    }
    attempts
}

fn tally(run: &FolderRun) -> String {
    let count = |state| run.jobs().filter(|job| job.state == state).count();
    match (count(RunState::Runs), count(RunState::Unknown)) {
        _ if !run.may_start() => "does not start".into(),
        (running, 0) => counted(running, "job"),
        (0, unknown) => format!("{} unknown", thousands(unknown)),
        (running, unknown) => format!(
            "{}, {} unknown",
            counted(running, "job"),
            thousands(unknown)
        ),
    }
}
