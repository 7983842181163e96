//! The engine, run on what is typed. A text that has not changed is not read again.

use std::rc::Rc;

use fanout_core::assist::{self, Completions, Hover};
use fanout_core::diagnostic::{Diagnostic, Severity};
use fanout_core::lint::Analysis;
use fanout_core::matrix::PULL_REQUEST;
use fanout_core::plan::{Plan, Selection};
use fanout_core::text::{Source, SourceId, Span, counted};
use fanout_core::workspace::{Input, Workspace};
use yew::prelude::*;

use crate::ui::{Choice, Shared, select};

pub type Cursor = (SourceId, usize);

#[derive(Clone)]
pub struct Engine {
    /// Of the texts as they are now.
    pub workspace: Rc<Workspace>,
    pub diagnostics: Shared<Vec<Diagnostic>>,
    /// Each entry's jobs.
    pub counts: Shared<Vec<(Span, usize)>>,
    /// Of the last texts that could be read.
    shown: Rc<Analysis>,
}

/// `file` is a name and a text; without one, entries are expanded against the sample.
#[hook]
pub fn use_engine(file: Option<(String, AttrValue)>, entry: AttrValue) -> Rc<Engine> {
    let file = use_memo(file, |file| {
        let (name, text) = file.as_ref()?;
        Some(Shared(Input::read(Source::new(
            SourceId::File,
            name,
            &**text,
        ))))
    });
    let entry = use_memo(entry, |text| {
        Shared(Input::read(Source::new(SourceId::Entry, "entry", &**text)))
    });
    let last_good = use_mut_ref(|| None);
    use_memo(((*file).clone(), (*entry).clone()), |(file, entry)| {
        let workspace = Workspace::new(file.clone().map(|file| file.0), Some(entry.0.clone()));
        let analysis = Rc::new(Analysis::new(&workspace));
        if workspace.errors().is_empty() {
            last_good.replace(Some(analysis.clone()));
        }
        Engine {
            workspace,
            diagnostics: Shared::new(analysis.diagnostics.clone()),
            counts: Shared::new(
                analysis
                    .plans
                    .iter()
                    .flat_map(|(_, plan)| entry_counts(plan))
                    .collect(),
            ),
            shown: last_good.borrow().clone().unwrap_or(analysis),
        }
    })
}

fn entry_counts(plan: &Plan) -> impl Iterator<Item = (Span, usize)> {
    let sound = plan
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.is_valid);
    sound.map(|(index, entry)| (entry.span(), plan.jobs_of(index).len()))
}

impl Engine {
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.workspace, &self.shown.workspace)
    }

    /// The workflow asked for if there is one so named, or else the one that a pull request runs.
    pub fn workflow(&self, asked: &str) -> Rc<str> {
        let names = || self.shown.plans.iter().map(|(name, _)| name);
        let usual = self.shown.workspace.usual_workflow();
        let named = |wanted: &str| names().find(|name| ***name == *wanted);
        named(asked)
            .or(named(&usual))
            .or(names().next())
            .cloned()
            .unwrap_or(usual)
    }

    pub fn plan(&self, workflow: &str) -> Shared<Plan> {
        let plan = self.shown.plan(workflow).cloned();
        Shared(
            plan.unwrap_or_else(|| {
                Rc::new(self.shown.workspace.plan(&Selection::workflow(workflow)))
            }),
        )
    }

    pub fn pull_request(&self) -> Option<Shared<Plan>> {
        self.shown.plan(PULL_REQUEST).cloned().map(Shared)
    }

    pub fn warnings(&self) -> usize {
        self.diagnostics
            .iter()
            .filter(|found| found.severity() == Severity::Warning)
            .count()
    }

    /// The workflow of the entry that the cursor is in, and that entry's jobs.
    pub fn under(&self, cursor: Option<Cursor>) -> Option<(Rc<str>, Vec<usize>)> {
        let (source, offset) = cursor.filter(|_| !self.is_stale())?;
        let mut plans = self.shown.plans.iter();
        plans.find_map(|(name, plan)| {
            Some((name.clone(), plan.jobs_of(plan.entry_at(source, offset)?)))
        })
    }

    /// Half-typed text rarely reads, so the names come from the last matrix that did.
    pub fn complete(&self, (source, offset): Cursor) -> Option<Completions> {
        assist::complete(
            &self.shown.workspace.matrix,
            self.workspace.source(source),
            offset,
        )
    }

    pub fn hover(&self, (source, offset): Cursor) -> Option<Hover> {
        assist::hover(&self.shown, source, offset).filter(|_| !self.is_stale())
    }

    pub fn picker(&self, workflow: &str, onchange: Callback<String>) -> Html {
        let choices = self.shown.plans.iter().map(|(name, plan)| {
            let rejected = if plan.is_accepted() { "" } else { ", rejected" };
            Choice::new(name.clone(), name.clone())
                .with_note(counted(plan.job_count(), "job") + rejected)
        });
        let choices: Vec<_> = choices.collect();
        if choices.is_empty() {
            Html::default()
        } else {
            select("Workflow", &choices, workflow, onchange)
        }
    }
}
