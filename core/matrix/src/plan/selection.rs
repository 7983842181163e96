//! Which entries a request expands.

use std::rc::Rc;

use fanout_syntax::{Code, Diagnostic, Vocabulary, excerpt};
use index_vec::IndexVec;

use crate::index::PartIndex;
use crate::matrix::{OVERRIDE, Workflow};
use crate::workspace::{InputContents, Workspace};

/// CI's own arguments. The default is what a pull request would run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub workflows: Vec<String>,
    pub allow_override: bool,
    /// None builds every project, and an empty list builds none.
    pub full_projects: Option<Vec<String>>,
    pub lite_projects: Vec<String>,
    /// Leaves out the jobs that need a GPU, as CI does outside NVIDIA's organisations.
    pub exclude_gpu_jobs: bool,
}

impl Selection {
    /// Entries given beside the file run in place of whatever was asked for, even if there are none.
    pub fn or_entries_of(mut self, workspace: &Workspace) -> Self {
        let Some(entry) = &workspace.entry else {
            return self;
        };
        let is_blank = matches!(entry.contents, Ok(InputContents::Nothing));
        if is_blank
            || entry
                .loose_workflows()
                .iter()
                .any(|workflow| &*workflow.name == OVERRIDE)
        {
            self.workflows = vec![OVERRIDE.into()];
            self.allow_override = true;
            self.lite_projects.clear();
        }
        self
    }

    /// Just this workflow, whatever the override holds.
    pub fn workflow(name: &str) -> Self {
        Self {
            workflows: vec![name.into()],
            ..Self::default()
        }
    }
}

/// One workflow's share of a plan.
pub struct Part {
    pub workflow: Workflow,
    /// The text before each group's name, such as `[nightly] `.
    pub prefix: String,
    pub projects: Option<Vec<String>>,
    pub is_lite: bool,
    pub exclude_gpu_jobs: bool,
}

/// The names of the workflows that run, and the parts that they give.
pub(super) fn choose(
    workspace: &Workspace,
    selection: &Selection,
    errors: &mut Vec<Diagnostic>,
) -> (Vec<Rc<str>>, IndexVec<PartIndex, Part>) {
    let names: Vec<Rc<str>> = if selection.allow_override && workspace.has_override() {
        vec![OVERRIDE.into()]
    } else if selection.workflows.is_empty() {
        vec![workspace.usual_workflow()]
    } else {
        selection
            .workflows
            .iter()
            .map(|name| name.as_str().into())
            .collect()
    };
    let mut full = selection.full_projects.clone();
    let mut parts = IndexVec::new();
    for name in &names {
        let lite_name = format!("{name}_lite");
        let mut lite = selection.lite_projects.as_slice();
        if let Some(full) = full
            .as_mut()
            .filter(|full| !full.is_empty() && workspace.workflow(&lite_name).is_none())
        {
            // As in CI, they stay full for the workflows that follow.
            full.extend(std::mem::take(&mut lite).iter().cloned());
        }
        let prefix = if selection.workflows.len() > 1 {
            format!("[{name}] ")
        } else {
            String::new()
        };
        let mut add = |name: &str, projects, is_lite| match workspace.workflow(name) {
            Some(workflow) => {
                _ = parts.push(Part {
                    workflow: workflow.clone(),
                    prefix: prefix.clone(),
                    projects,
                    is_lite,
                    exclude_gpu_jobs: selection.exclude_gpu_jobs,
                })
            }
            None => errors.push(unknown_workflow(workspace, name, is_lite)),
        };
        add(name, full.clone().filter(|_| &**name != OVERRIDE), false);
        if !lite.is_empty() {
            add(&lite_name, Some(lite.to_vec()), true);
        }
    }
    (names, parts)
}

fn unknown_workflow(workspace: &Workspace, name: &str, is_lite: bool) -> Diagnostic {
    let root = &workspace.matrix.root;
    let span = root
        .as_map()
        .and_then(|map| map.pair("workflows"))
        .map_or(root.span.at_start(), |pair| pair.key.span);
    let help = if is_lite {
        "Add that workflow, or name at least one full project, so that the lite ones count as full."
            .into()
    } else {
        Vocabulary::of(
            workspace
                .runnable_workflows()
                .map(|workflow| &*workflow.name),
        )
        .advice(name, "workflow")
    };
    let message = format!("the matrix has no workflow {}", excerpt(name));
    Diagnostic::new(Code::UnknownWorkflow, span, message, help)
}
