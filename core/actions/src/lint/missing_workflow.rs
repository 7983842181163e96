//! `workflow_run` follows a workflow by its `name`, so a rename cuts the link in silence.

use fanout_syntax::{Code, Diagnostic, Node, Vocabulary, excerpt};

use crate::folder::WorkflowFolder;
use crate::merge::RepositoryView;
use crate::pattern::FilterPattern;
use crate::workflow::WorkflowFile;

/// How the names of GitHub's own workflows begin. They have no file.
const BUILT_IN: [&str; 6] = [
    "pages-build-deployment",
    "pages build",
    "dependabot",
    "codeql",
    "copilot",
    "automatic dependency",
];

pub(super) fn check(
    folder: &WorkflowFolder,
    file: &WorkflowFile,
    repository: &RepositoryView,
) -> Vec<Diagnostic> {
    let followed = file
        .get("on")
        .and_then(|on| on.get("workflow_run")?.get("workflows"));
    let Some(followed) = followed.filter(|_| folder.shows_every_job(repository)) else {
        return Vec::new();
    };
    let names: Vec<_> = folder.files.iter().map(|file| file.name()).collect();
    let check = |item: &Node| {
        let written = item.as_text().filter(|name| !name.starts_with('!'))?;
        let lower = written.to_lowercase();
        let pattern = FilterPattern::new(&lower).ok();
        let is_named = |name: &str| {
            let name = name.to_lowercase();
            name == lower
                || pattern
                    .as_ref()
                    .is_some_and(|pattern| pattern.matches(&name))
        };
        let is_path =
            |file: &WorkflowFile| is_named(&format!(".github/workflows/{}", file.file_name));
        if names.iter().any(|name| is_named(name))
            || folder.files.iter().any(|file| is_path(file))
            || BUILT_IN.iter().any(|start| lower.starts_with(start))
        {
            return None;
        }
        let known = Vocabulary::of(names.iter().map(String::as_str));
        let help = match known.nearest(written).is_empty() {
            true => "Give the `name` at the top of the workflow to follow.".into(),
            false => known.advice(written, "workflow"),
        };
        let message = format!("no workflow is named {}", excerpt(written));
        Some(Diagnostic::new(
            Code::MissingWorkflow,
            item.span,
            message,
            help,
        ))
    };
    followed.items().iter().filter_map(check).collect()
}
