//! The engine, run on what is typed. A text that has not changed is not read again.
//!
//! In a large matrix a keystroke expands only the workflow on show, and of that only the entry that
//! changed. The other workflows and the checks follow at the first pause.

use std::cell::RefCell;
use std::rc::Rc;

use fanout_engine::matrix::{
    Analysis, ENTRY_ID, Input, MATRIX_ID, PULL_REQUEST, Plan, Selection, Workspace, is_routine,
};
use fanout_engine::syntax::{Diagnostic, Severity, Source, SourceId, Span, counted};
use fanout_engine::{Completions, Hover, complete, hover};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::ui::{Choice, Shared, select};

/// With fewer jobs than this in all workflows, everything is done on every keystroke.
const MANY_JOBS: usize = 1_000;
/// A change of more bytes than this is a paste or a load, not typing.
const KEYSTROKE_BYTES: usize = 16;
/// Longer than the gap between a typist's keys, so that the checks do not delay the next one.
const PAUSE_MS: u32 = 250;
/// By when a keystroke has been painted, so that freeing what it replaced delays nothing.
const PAINTED_MS: u32 = 40;

pub type Cursor = (SourceId, usize);

pub struct Engine {
    /// Of the texts as they are now.
    pub workspace: Rc<Workspace>,
    /// Of the texts at the last pause.
    pub checked: Shared<Checked>,
    /// Of the last texts that could be read.
    shown: Rc<Plans>,
    /// The last analysis that had plans, for the counts of workflows that are not on show.
    counted: Rc<Analysis>,
}

pub struct Checked {
    pub analysis: Rc<Analysis>,
    pub diagnostics: Shared<Vec<Diagnostic>>,
    /// Each entry's jobs.
    pub counts: Shared<Vec<(Span, usize)>>,
}

/// A workspace's plans, each made when it is first asked for.
struct Plans {
    workspace: Rc<Workspace>,
    made: RefCell<Vec<(Rc<str>, Rc<Plan>)>>,
    /// Those that were made before the last keystroke.
    earlier: Vec<(Rc<str>, Rc<Plan>)>,
}

/// `file` is a name and a text; without one, entries are expanded against the sample.
#[hook]
pub fn use_engine(file: Option<(String, AttrValue)>, entry: AttrValue) -> Rc<Engine> {
    let latest = use_mut_ref(|| (None::<Rc<Engine>>, None::<Timeout>));
    let file = use_memo(file, |file| {
        let (name, text) = file.as_ref()?;
        let source = Source::new(MATRIX_ID, name, &**text);
        let engine = latest.borrow().0.clone();
        Some(Shared(
            match engine.and_then(|engine| engine.shown.workspace.file.clone()) {
                Some(readable) => readable.reread(source),
                None => Input::read(source),
            },
        ))
    });
    let entry = use_memo(entry, |text| {
        Shared(Input::read(Source::new(ENTRY_ID, "entry", &**text)))
    });
    let freeing = use_mut_ref(|| None::<Timeout>);
    let pauses = use_state(|| 0_u32);
    let workspace = use_memo(((*file).clone(), (*entry).clone()), |(file, entry)| {
        Shared(Workspace::new(
            file.clone().map(|file| file.0),
            Some(entry.0.clone()),
        ))
    });
    let engine = use_memo(((*workspace).clone(), *pauses), |(workspace, _)| {
        let earlier = latest.take().0;
        let engine = Rc::new(Engine::after(earlier.as_deref(), &workspace.0));
        freeing.replace(Some(Timeout::new(PAINTED_MS, move || drop(earlier))));
        let pauses = pauses.clone();
        let pause = engine
            .lags()
            .then(|| Timeout::new(PAUSE_MS, move || pauses.set(pauses.wrapping_add(1))));
        latest.replace((Some(engine.clone()), pause));
        engine
    });
    Rc::clone(&engine)
}

fn named(plans: &[(Rc<str>, Rc<Plan>)], workflow: &str) -> Option<Rc<Plan>> {
    let (_, plan) = plans.iter().find(|(name, _)| &**name == workflow)?;
    Some(plan.clone())
}

impl Checked {
    fn new(workspace: &Rc<Workspace>) -> Self {
        let analysis = Rc::new(Analysis::new(workspace));
        let counts = analysis.plans.iter().flat_map(|(_, plan)| {
            let sound = plan
                .entries
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.is_valid);
            sound.map(|(index, entry)| (entry.span(), plan.jobs_of(index).len()))
        });
        let shown = analysis
            .diagnostics
            .iter()
            .filter(|found| !is_routine(workspace, found));
        Self {
            diagnostics: Shared::new(shown.cloned().collect()),
            counts: Shared::new(counts.collect()),
            analysis,
        }
    }
}

impl Engine {
    fn after(earlier: Option<&Self>, workspace: &Rc<Workspace>) -> Self {
        let typing = earlier.filter(|earlier| earlier.can_wait_for_a_pause(workspace));
        let checked = typing.map_or_else(
            || Shared::new(Checked::new(workspace)),
            |earlier| earlier.checked.clone(),
        );
        let analysis = checked.analysis.clone();
        let (shown, counted) = match earlier {
            Some(earlier) if !workspace.errors().is_empty() => {
                (earlier.shown.clone(), earlier.counted.clone())
            }
            _ => {
                let (made, earlier) = match typing {
                    Some(earlier) => (Vec::new(), earlier.shown.made.borrow().clone()),
                    None => (analysis.plans.clone(), Vec::new()),
                };
                let plans = Plans {
                    workspace: workspace.clone(),
                    made: made.into(),
                    earlier,
                };
                (
                    Rc::new(plans),
                    typing.map_or(analysis, |earlier| earlier.counted.clone()),
                )
            }
        };
        Self {
            workspace: workspace.clone(),
            checked,
            shown,
            counted,
        }
    }

    fn can_wait_for_a_pause(&self, next: &Rc<Workspace>) -> bool {
        let bytes = |workspace: &Workspace| {
            workspace
                .inputs()
                .map(|input| input.source.text.len())
                .sum::<usize>()
        };
        let jobs: usize = self
            .counted
            .plans
            .iter()
            .map(|(_, plan)| plan.job_count())
            .sum();
        !Rc::ptr_eq(&self.workspace, next)
            && jobs >= MANY_JOBS
            && bytes(&self.workspace).abs_diff(bytes(next)) <= KEYSTROKE_BYTES
    }

    /// Whether the diagnostics and counts are of the texts before the last few keystrokes.
    pub fn lags(&self) -> bool {
        !Rc::ptr_eq(&self.workspace, &self.checked.analysis.workspace)
    }

    /// Whether the plans are of earlier texts, because these cannot be read.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.workspace, &self.shown.workspace)
    }

    /// The workflow asked for if there is one so named, or else the one that a pull request runs.
    pub fn workflow(&self, asked: &str) -> Rc<str> {
        let workspace = &self.shown.workspace;
        let names = || {
            workspace
                .runnable_workflows()
                .map(|workflow| &workflow.name)
        };
        let usual = workspace.usual_workflow();
        let called = |wanted: &str| names().find(|name| ***name == *wanted);
        called(asked)
            .or(called(&usual))
            .or(names().next())
            .cloned()
            .unwrap_or(usual)
    }

    pub fn plan(&self, workflow: &str) -> Shared<Plan> {
        Shared(self.made(workflow).unwrap_or_else(|| {
            let workspace = &self.shown.workspace;
            let plan = Rc::new(match named(&self.shown.earlier, workflow) {
                Some(earlier) => workspace.plan_after(workflow, &earlier),
                None => workspace.plan(&Selection::workflow(workflow)),
            });
            self.shown
                .made
                .borrow_mut()
                .push((workflow.into(), plan.clone()));
            plan
        }))
    }

    fn made(&self, workflow: &str) -> Option<Rc<Plan>> {
        named(&self.shown.made.borrow(), workflow)
    }

    pub fn pull_request(&self) -> Option<Shared<Plan>> {
        self.made(PULL_REQUEST)
            .or_else(|| self.counted.plan(PULL_REQUEST).cloned())
            .map(Shared)
    }

    pub fn warnings(&self) -> usize {
        self.checked
            .diagnostics
            .iter()
            .filter(|found| found.severity() == Severity::Warning)
            .count()
    }

    /// The workflow of the entry that the cursor is in, and that entry's jobs.
    pub fn under(&self, cursor: Option<Cursor>) -> Option<(Rc<str>, Vec<usize>)> {
        let (source, offset) = cursor.filter(|_| !self.is_stale())?;
        let workflow = self
            .workspace
            .runnable_workflows()
            .find(|workflow| workflow.node.span.touches(source, offset))?;
        let plan = self.plan(&workflow.name);
        Some((
            workflow.name.clone(),
            plan.jobs_of(plan.entry_at(source, offset)?),
        ))
    }

    /// Half-typed text rarely reads, so the names come from the last matrix that did.
    pub fn complete(&self, (source, offset): Cursor) -> Option<Completions> {
        complete(
            &self.shown.workspace.matrix,
            self.workspace.source(source),
            offset,
        )
    }

    pub fn hover(&self, (source, offset): Cursor) -> Option<Hover> {
        hover(&self.checked.analysis, source, offset).filter(|_| !self.lags())
    }

    /// The count of the workflow on show stands beside the picker, which so holds still while one types.
    pub fn picker(&self, workflow: &str, onchange: Callback<String>) -> Html {
        let choices = self.counted.plans.iter().map(|(name, plan)| {
            let rejected = if plan.is_accepted() { "" } else { ", rejected" };
            let note = (&**name != workflow).then(|| counted(plan.job_count(), "job") + rejected);
            Choice::new(name.clone(), name.clone()).with_note(note)
        });
        let choices: Vec<_> = choices.collect();
        if choices.is_empty() {
            Html::default()
        } else {
            select("Workflow", &choices, workflow, onchange)
        }
    }
}
