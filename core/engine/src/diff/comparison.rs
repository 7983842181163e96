//! Two chosen plans, with the other workflows that differ between their matrices.

use std::rc::Rc;

use fanout_matrix::{Plan, Selection};
use fanout_syntax::{counted, listed};

use super::{Diff, MatrixDiff, MatrixWorkflowDiff};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

pub struct PlanComparison {
    pub old: Rc<Plan>,
    pub new: Rc<Plan>,
    pub diff: Diff,
    /// The workflows that differ, but for those that `diff` compares whole.
    pub others: Vec<MatrixWorkflowDiff>,
}

impl PlanComparison {
    pub fn new(before: (&Repository, &Selection), after: (&Repository, &Selection)) -> Self {
        let [old, new] = [before, after].map(|(side, selection)| side.expand(selection));
        let [base, head] =
            [before.0, after.0].map(|side| side.clone().with(KnownPath::ENTRY, None));
        let texts = base
            .text(KnownPath::MATRIX)
            .zip(head.text(KnownPath::MATRIX));
        let is_readable = |side: &Repository| side.workspace().errors().is_empty();
        let mut others = match texts.is_some_and(|(one, other)| one.content != other.content)
            && is_readable(&base)
            && is_readable(&head)
        {
            true => MatrixDiff::new(&base, &head).workflows,
            false => Vec::new(),
        };
        let is_whole = before.1.full_projects.is_none() && after.1.full_projects.is_none();
        let is_compared = |name: &str| {
            is_whole
                && [&old, &new]
                    .iter()
                    .all(|plan| plan.workflows.iter().any(|own| **own == *name))
        };
        others.retain(|workflow| workflow.differs() && !is_compared(&workflow.name));
        Self {
            diff: Diff::new(&old, &new),
            old,
            new,
            others,
        }
    }

    /// It never says that no job changes while another workflow has.
    pub fn headline(&self) -> String {
        let plans = [&self.old, &self.new];
        let sample = match plans.map(|plan| plan.workspace.uses_sample()) {
            [false, false] => "",
            [true, true] => " Both sides use the built-in sample.",
            [true, false] => " The old side uses the built-in sample.",
            [false, true] => " The new side uses the built-in sample.",
        };
        let sentence = match self.diff.after {
            Some(jobs) if self.diff.is_empty() && !self.others.is_empty() => format!(
                "The {} compared {} the same, but {} changed.",
                counted(jobs, "job"),
                if jobs == 1 { "is" } else { "are" },
                listed(self.others.iter().map(|workflow| &workflow.name), "and")
            ),
            _ => self.diff.headline(),
        };
        sentence + sample
    }
}
