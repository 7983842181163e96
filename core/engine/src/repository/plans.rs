//! The jobs of the matrix, and the reasons for them.

use std::rc::Rc;

use fanout_matrix::{Inquiry, JobFilter, PULL_REQUEST, Plan, Selection, Subject, Workspace};
use fanout_syntax::yaml_quote;

use super::Repository;

impl Repository {
    /// The matrix and the entries as they are now, readable or not.
    pub fn workspace(&self) -> &Rc<Workspace> {
        self.current.workspace()
    }

    /// The workflow asked for if there is one so named, or else the one that a pull request runs.
    pub fn workflow(&self, asked: &str) -> Rc<str> {
        let workspace = self.shown().workspace();
        let names = || {
            workspace
                .runnable_workflows()
                .map(|workflow| &workflow.name)
        };
        let called = |wanted: &str| names().find(|name| ***name == *wanted);
        let usual = workspace.usual_workflow();
        let found = called(asked).or(called(&usual)).or(names().next());
        found.cloned().unwrap_or(usual)
    }

    /// Just this workflow, whatever the override holds.
    pub fn plan(&self, workflow: &str) -> Rc<Plan> {
        self.shown().plan(&Selection::workflow(workflow))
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

    /// Just this selection, whatever entries stand beside the matrix.
    pub fn plan_of(&self, selection: &Selection) -> Rc<Plan> {
        self.shown().plan(selection)
    }

    /// What CI would run with these arguments. Entries beside the matrix run in their place.
    pub fn expand(&self, selection: &Selection) -> Rc<Plan> {
        self.shown().plan(&self.resolve(selection))
    }

    /// Reads a filter such as `cub !msvc`. The error says what is wrong with it.
    pub fn filter(&self, text: &str) -> Result<JobFilter, String> {
        let workspace = self.shown().workspace();
        match workspace.errors().is_empty() {
            true => JobFilter::parse(workspace, text),
            // The words may be names of the text that cannot be read.
            false => Ok(JobFilter::default()),
        }
    }

    /// The error says what is wrong with the subject.
    pub fn explain(&self, selection: &Selection, subject: Subject) -> Result<Inquiry, String> {
        Inquiry::new(self.shown().workspace(), &self.resolve(selection), subject)
    }

    /// The plan of `pull_request`, to compare sizes with. A keystroke does not expand it again.
    pub fn pull_request(&self) -> Option<Rc<Plan>> {
        let made = self
            .shown()
            .plan_if_made(&Selection::workflow(PULL_REQUEST));
        made.or_else(|| self.counted().analysis.plan(PULL_REQUEST).cloned())
    }

    fn resolve(&self, selection: &Selection) -> Selection {
        selection.clone().or_entries_of(self.shown().workspace())
    }
}
