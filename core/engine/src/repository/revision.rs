//! The matrix and the entries at one moment, with whatever has been worked out from them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use fanout_matrix::{CheckoutReader, ENTRY_ID, Input, MATRIX_ID, Plan, Selection, Workspace};
use fanout_syntax::{Code, Diagnostic, Source, SourceId, Span};

use super::{Checks, PreviewMatrix, Text};
use crate::document_kind::DocumentKind;
use crate::document_kind::KnownPath;

/// Enough for every workflow of a real matrix, and for the selections that a person flips between.
const PLANS_KEPT: usize = 24;

type Plans = Vec<(Selection, Rc<Plan>)>;

#[derive(Default)]
pub(super) struct MatrixRevision {
    file: Option<Rc<Input>>,
    entry: Option<Rc<Input>>,
    checkout: Option<Rc<CheckoutReader>>,
    workspace: OnceCell<Rc<Workspace>>,
    plans: RefCell<Plans>,
    /// The plans from before the last edit, whose untouched entries need not be expanded again.
    earlier_plans: Plans,
    pub(super) checks: OnceCell<Rc<Checks>>,
    preview: OnceCell<PreviewMatrix>,
}

fn source(id: SourceId, text: &Text) -> Source {
    Source::new(id, &*text.name, &*text.content)
}

fn read(id: SourceId, text: &Text) -> Rc<Input> {
    match text.fault {
        Some(fault) => Input::read_faulty(source(id, text), fault),
        None if DocumentKind::is_workflow(&text.content) => Rc::new(Input::refused(
            source(id, text),
            Diagnostic::new(
                Code::NotAMatrix,
                Span::new(id, 0..0),
                "this is a GitHub workflow, not a matrix",
                "List its jobs with `fanout actions`.",
            ),
        )),
        None => Input::read(source(id, text)),
    }
}

fn find(plans: &Plans, selection: &Selection) -> Option<Rc<Plan>> {
    let (_, plan) = plans.iter().find(|(made_for, _)| made_for == selection)?;
    Some(plan.clone())
}

impl MatrixRevision {
    fn with_inputs(&self, file: Option<Rc<Input>>, entry: Option<Rc<Input>>) -> Self {
        Self {
            file,
            entry,
            checkout: self.checkout.clone(),
            ..Self::default()
        }
    }

    pub(super) fn in_checkout(&self, checkout: Option<Rc<CheckoutReader>>) -> Self {
        Self {
            checkout,
            ..self.with_inputs(self.file.clone(), self.entry.clone())
        }
    }

    /// None if the path is neither the matrix nor the entry. The other of the two is not read again.
    pub(super) fn replacing(&self, path: &str, text: Option<&Text>) -> Option<Self> {
        let input = |id| text.map(|text| read(id, text));
        match path {
            KnownPath::MATRIX => Some(self.with_inputs(input(MATRIX_ID), self.entry.clone())),
            KnownPath::ENTRY => Some(self.with_inputs(self.file.clone(), input(ENTRY_ID))),
            _ => None,
        }
    }

    /// The same as [`Self::replacing`], with the work that `readable` has done reused.
    pub(super) fn edited(&self, path: &str, text: &Text, readable: &Self) -> Option<Self> {
        let revision = match (path, &readable.file) {
            (KnownPath::MATRIX, Some(earlier)) if !DocumentKind::is_workflow(&text.content) => {
                let file = earlier.reread(source(MATRIX_ID, text));
                self.with_inputs(Some(file), self.entry.clone())
            }
            _ => self.replacing(path, Some(text))?,
        };
        Some(Self {
            earlier_plans: readable.plans.borrow().clone(),
            ..revision
        })
    }

    pub(super) fn workspace(&self) -> &Rc<Workspace> {
        self.workspace.get_or_init(|| {
            Workspace::in_checkout(self.file.clone(), self.entry.clone(), self.checkout.clone())
        })
    }

    pub(super) fn is_readable(&self) -> bool {
        self.workspace().errors().is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        let inputs = self.file.iter().chain(&self.entry);
        inputs.map(|input| input.source.text.len()).sum()
    }

    pub(super) fn plan_if_made(&self, selection: &Selection) -> Option<Rc<Plan>> {
        find(&self.plans.borrow(), selection)
    }

    pub(super) fn plan(&self, selection: &Selection) -> Rc<Plan> {
        self.plan_if_made(selection).unwrap_or_else(|| {
            let plan = self.make_plan(selection);
            let mut plans = self.plans.borrow_mut();
            if plans.len() == PLANS_KEPT {
                plans.remove(0);
            }
            plans.push((selection.clone(), plan.clone()));
            plan
        })
    }

    fn make_plan(&self, selection: &Selection) -> Rc<Plan> {
        let workspace = self.workspace();
        let workflow = match selection.workflows.as_slice() {
            [workflow] if *selection == Selection::workflow(workflow) => workflow,
            _ => return Rc::new(workspace.plan(selection)),
        };
        // The checks share one limit among all workflows, so a plan that they refused may fit alone.
        let checked = self
            .checks
            .get()
            .and_then(|checks| checks.analysis.plan(workflow));
        if let Some(plan) = checked.filter(|plan| plan.is_accepted()) {
            return plan.clone();
        }
        Rc::new(match find(&self.earlier_plans, selection) {
            Some(earlier) => workspace.plan_after(workflow, &earlier),
            None => workspace.plan(selection),
        })
    }

    /// The file alone: a pull request does not hold the entries that are tried beside it.
    pub(super) fn preview_matrix(&self) -> &PreviewMatrix {
        self.preview.get_or_init(|| {
            let alone = Workspace::new(self.workspace().file.clone(), None);
            let plan_of = |workflow: &str| match self.entry {
                None => self.plan(&Selection::workflow(workflow)),
                Some(_) => Rc::new(alone.plan(&Selection::workflow(workflow))),
            };
            PreviewMatrix::new(alone.clone(), &plan_of)
        })
    }
}
