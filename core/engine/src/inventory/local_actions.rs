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
        let used_before = self.base().map(used_actions);
        let doubts = used_actions(self.head).into_iter().filter_map(|folder| {
            let is_new = (used_before.as_ref()).is_some_and(|used| !used.contains(&folder));
            Some((folder, self.doubt_on(folder, is_new)?))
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
            (self.base().is_some() && any(&|path| self.touches(path)))
                .then_some((standing, "is edited, and Fanout does not read actions"))
        } else if any(&|path| self.is_deleted(path)) {
            let why = "is deleted, and a step still uses it. Put it back, or remove the step";
            Some((Standing::Rejected, why))
        } else {
            let why = "is not in the repository, and a step uses it. Unless an earlier step puts it there, the job fails";
            let standing = match is_newly_used {
                true => Standing::Unknown,
                false => Standing::NotJudged,
            };
            // Outside `.github`, an old use is most often of another checkout.
            let is_worth_naming = is_newly_used || folder.starts_with(".github/");
            let is_absent = !any(&|path| self.head.has(path).is_none());
            (is_worth_naming && is_absent).then_some((standing, why))
        }
    }
}
