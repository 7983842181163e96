//! The toolkit and compiler pairs that have a devcontainer.

use fanout_syntax::Diagnostic;
use rustc_hash::FxHashSet;

use super::Part;
use super::gather::gather;
use crate::expand::{Budget, ExpansionTarget};
use crate::matrix::{Extensions, Host, Id, OVERRIDE, Toolkit};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub toolkit: Id<Toolkit>,
    pub host: Host,
    pub extensions: Extensions,
}

/// In order of first use by any workflow but `override`.
pub(crate) fn devcontainers(workspace: &Workspace, errors: &mut Vec<Diagnostic>) -> Vec<Image> {
    let workflows = workspace
        .runnable_workflows()
        .filter(|workflow| &*workflow.name != OVERRIDE);
    let parts = workflows
        .map(|workflow| Part {
            workflow: workflow.clone(),
            prefix: String::new(),
            projects: None,
            is_lite: false,
            exclude_gpu_jobs: false,
        })
        .collect();
    let expansion = gather(
        workspace,
        &parts,
        ExpansionTarget::Images,
        &mut Budget::default(),
        None,
        errors,
    )
    .expansion;
    let matrix = &workspace.matrix;
    let mut seen = FxHashSet::default();
    let images = expansion.occurrences.iter().map(|occurrence| {
        let combination = &expansion.combinations[occurrence.combination];
        Image {
            toolkit: occurrence.toolkit,
            host: combination.host,
            extensions: matrix
                .extensions(combination.project, occurrence.job)
                .unwrap_or_default(),
        }
    });
    images
        .filter(|image| !matrix.host_names(image.host).is_windows() && seen.insert(*image))
        .collect()
}
