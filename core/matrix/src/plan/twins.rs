//! Workflows copy entries from one another, as `weekly` does most of `nightly`. Each is expanded once.

use std::rc::Rc;

use fanout_syntax::Style;
use rustc_hash::FxHashMap;

use super::reuse::Reuse;
use super::{Plan, Selection};
use crate::expand::{Budget, Entry, Expander};
use crate::index::EntryIndex;
use crate::workspace::Workspace;

/// The entries of the workflows that have been planned so far, by their text.
pub(crate) struct Twins<'a> {
    workspace: &'a Rc<Workspace>,
    by_text: FxHashMap<&'a str, (Rc<Plan>, EntryIndex)>,
}

impl<'a> Twins<'a> {
    pub(crate) fn new(workspace: &'a Rc<Workspace>) -> Self {
        Self {
            workspace,
            by_text: FxHashMap::default(),
        }
    }

    /// The plan of one workflow, whose entries later ones may then copy from.
    pub(crate) fn plan(&mut self, workflow: &str, budget: &mut Budget) -> Rc<Plan> {
        let (selection, reuse) = (Selection::workflow(workflow), Reuse::Twins(self));
        let plan = Rc::new(Plan::reusing(
            self.workspace,
            &selection,
            budget,
            Some(&reuse),
        ));
        let mut parts = plan.parts.iter();
        let is_whole = parts.all(|part| part.projects.is_none() && !part.exclude_gpu_jobs);
        if is_whole && plan.is_accepted() && self.workspace.is_literal() {
            for (index, entry) in plan.entries.iter_enumerated() {
                if let Some(text) = self.text_of(entry) {
                    self.by_text.insert(text, (plan.clone(), index));
                }
            }
        }
        plan
    }

    /// An earlier entry that gave what this expander would make of this one.
    pub(super) fn find(&self, entry: &Entry, expander: &Expander) -> Option<(&Plan, EntryIndex)> {
        let (plan, index) = self.by_text.get(self.text_of(entry)?)?;
        let is_whole = expander.projects.is_none() && !expander.exclude_gpu_jobs;
        // A budget that runs out leaves rules unread.
        (is_whole && expander.rules.len() == plan.rules.len()).then_some((plan, *index))
    }

    /// None if more than its text decides the jobs. What an exclusion leaves of `environment` also
    /// holds its place in the file.
    fn text_of(&self, entry: &Entry) -> Option<&'a str> {
        let has_environment = entry.environment.is_some();
        let stands_alone = entry.node.style == Style::Flow && entry.shared_jobs.is_none();
        (stands_alone && !has_environment).then(|| self.workspace.slice(entry.span()))
    }
}
