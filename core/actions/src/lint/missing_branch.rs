//! `branches: [master]` in a repository whose branch is now `main`.

use fanout_syntax::{Code, Diagnostic, excerpt, listed};

use crate::merge::RepositoryView;
use crate::workflow::{PatternList, WorkflowFile};

pub(super) fn check(file: &WorkflowFile, repository: &RepositoryView) -> Vec<Diagnostic> {
    let check = |list: &PatternList| {
        let branches = repository
            .branches
            .filter(|all| !all.is_empty() && !list.ignores())?;
        // A pattern is for branches that come and go.
        let names: Vec<_> =
            (list.patterns.iter().map(|pattern| pattern.literal())).collect::<Option<_>>()?;
        if names.is_empty() || branches.iter().any(|branch| names.contains(&&**branch)) {
            return None;
        }
        let names = listed(names.into_iter().map(excerpt), "or");
        let message =
            format!("`branches` takes only {names}, and the repository has no such branch");
        let help = match &repository.facts.branch {
            Some(branch) => format!(
                "Name one that it has. Its default branch is {}.",
                excerpt(branch)
            ),
            None => "Name one that it has.".into(),
        };
        Some(Diagnostic::new(
            Code::MissingBranch,
            list.span,
            message,
            help,
        ))
    };
    (file
        .triggers
        .iter()
        .filter_map(|trigger| check(trigger.branches.as_ref()?)))
    .collect()
}
