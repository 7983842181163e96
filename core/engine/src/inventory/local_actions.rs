//! The repository's own actions. Fanout reads none, and knows only whether they are there.

use fanout_syntax::{distinct, excerpt};

use super::Inventory;
use super::matrix::EXPANDER_ACTION;
use crate::judgement::Standing;
use crate::repository::Repository;

/// A runner takes any of these for an action.
const ACTION_FILES: [&str; 3] = ["action.yml", "action.yaml", "Dockerfile"];

fn used_actions(side: &Repository) -> Vec<&str> {
    let files = side.workflows_with("./");
    let steps = files.flat_map(|file| file.local_actions());
    distinct(steps.map(|(folder, _)| folder))
}

impl Inventory<'_> {
    pub(super) fn local_actions(&mut self) {
        let Some(base) = self.base() else { return };
        let used_before = used_actions(base);
        let doubts = used_actions(self.head).into_iter().filter_map(|folder| {
            Some((
                folder,
                self.doubt_on(folder, !used_before.contains(&folder))?,
            ))
        });
        for (folder, (standing, why)) in Vec::from_iter(doubts) {
            let name = excerpt(&format!("./{folder}"));
            let reason = format!("The action {name} {why}.");
            (self.judgement).add(&format!("the action {name}"), standing, Some(reason));
        }
    }

    fn doubt_on(&self, folder: &str, is_newly_used: bool) -> Option<(Standing, &'static str)> {
        let files = ACTION_FILES.map(|name| format!("{folder}/{name}"));
        let files = files.iter().map(|path| path.trim_start_matches('/'));
        let any = |test: &dyn Fn(&str) -> bool| files.clone().any(test);
        if any(&|path| self.head.has(path) == Some(true)) {
            // Like a step, an action decides whether a job passes. Only CCCL's decides which jobs run.
            let standing = match folder {
                EXPANDER_ACTION => Standing::Unknown,
                _ => Standing::NotJudged,
            };
            any(&|path| self.touches(path))
                .then_some((standing, "is edited, and Fanout does not read actions"))
        } else if any(&|path| self.is_deleted(path)) {
            let why = "is deleted, and a step still uses it. Put it back, or remove the step";
            Some((Standing::Rejected, why))
        } else {
            let why = "is not in the repository, and a new step uses it. Unless an earlier step puts it there, the job fails";
            let is_absent = !any(&|path| self.head.has(path).is_none());
            (is_newly_used && is_absent).then_some((Standing::Unknown, why))
        }
    }
}
