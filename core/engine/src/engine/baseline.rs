//! The base that a change is compared with.

use std::rc::Rc;

use fanout_matrix::{Plan, Selection, Workspace};
use fanout_syntax::yaml_quote;

use super::Engine;

impl Engine {
    /// The repository before the change.
    pub fn base(&self) -> Option<&Engine> {
        self.base.as_deref()
    }

    pub fn set_base(&mut self, base: Option<Engine>) {
        // A base's own base would keep every earlier version alive.
        self.base = base.map(|base| Rc::new(Self { base: None, ..base }));
    }

    /// Whether the text at `path` differs from the base's. Without a base, nothing does.
    pub fn differs_from_base(&self, path: &str) -> bool {
        let content = |engine: &Self| engine.text(path).map(|text| text.content.clone());
        self.base()
            .is_some_and(|base| content(base) != content(self))
    }

    /// The plan of a workflow, which has no jobs if the matrix is readable and lacks it.
    pub fn plan_or_empty(&self, workflow: &str) -> Rc<Plan> {
        let shown = self.shown();
        if shown.workspace().workflow(workflow).is_some() || !shown.is_readable() {
            return self.plan(workflow);
        }
        Self::empty_plan(workflow)
    }

    pub(crate) fn empty_plan(workflow: &str) -> Rc<Plan> {
        let empty = format!("workflows:\n  {}: []", yaml_quote(workflow));
        Rc::new(Workspace::read(None, Some(&empty)).plan(&Selection::workflow(workflow)))
    }
}
