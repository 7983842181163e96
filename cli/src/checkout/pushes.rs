//! What git's reflogs say was pushed from this clone.

use super::remotes::BaseBranch;
use crate::git::{Commit, Git};

/// Each line has a hash and how the reference came to it. The newest is first.
fn reflog(git: &Git, reference: &str) -> String {
    let shown = git.text(&["reflog", "show", "--format=%H %gs", reference, "--"]);
    shown.unwrap_or_default()
}

/// The newest is first.
fn pushed_to(git: &Git, copy: &BaseBranch) -> Vec<String> {
    let log = reflog(git, &format!("refs/remotes/{}", copy.name));
    let pushed = (log.lines()).filter_map(|step| step.strip_suffix(" update by push"));
    pushed.map(String::from).collect()
}

/// Whether a tip of `branch` was pushed to `copy`, other than one that it took from there.
pub(super) fn is_pushed_as(git: &Git, branch: &str, copy: &BaseBranch) -> bool {
    let pushed = pushed_to(git, copy);
    if pushed.is_empty() {
        return false;
    }
    let own = reflog(git, &format!("refs/heads/{branch}"));
    let steps = || own.lines().rev().filter_map(|step| step.split_once(' '));
    let is_taken = |(hash, action): (&str, &str)| {
        let forward = action.strip_suffix(": Fast-forward");
        let is_move = action.starts_with("branch: ") || action.starts_with("reset: ");
        let source = forward.or(is_move.then_some(action)).unwrap_or_default();
        let names_copy =
            (source.strip_suffix(&copy.branch)).is_some_and(|rest| rest.ends_with([' ', '/']));
        let is_empty_rebase = action.contains("(finish)") && action.ends_with(hash);
        names_copy || source.starts_with("pull") || is_empty_rebase
    };
    let arrival = |hash: &String| steps().find(|step| step.0 == hash);
    pushed.iter().filter_map(arrival).any(|one| !is_taken(one))
}

/// Whether the last push to `copy` held a commit that `home` lacks.
pub(super) fn is_pushed_ahead_of(git: &Git, copy: &BaseBranch, home: &BaseBranch) -> bool {
    let last = pushed_to(git, copy).first().map(|one| Commit::listed(one));
    last.is_some_and(|last| git.merge_base(&last, &[&home.tip]) != Some(last))
}
