//! The change that the working tree holds, and the repository before it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;
use std::rc::Rc;

use fanout_actions::UsualEvent;
use fanout_engine::{Change, KnownPath, Repository, Text};
use fanout_matrix::is_checkout_path;
use fanout_syntax::limits::INPUT_BYTES;
use fanout_syntax::{excerpt, listed};

use super::base::{BaseArgs, ChangeBase, NoBase};
use super::trees::CommitTree;
use super::{Checkout, together};
use crate::git::{Commit, FileChange, quoted_path};
use crate::{files, terminal};

impl Checkout {
    /// The head and its change. `inputs` are files that the command was given to read, which while
    /// untracked are no part of the change. Where there is no base, the change is empty.
    /// `prepare` is as in [`Self::head_after`].
    pub fn change(
        &self,
        args: &BaseArgs,
        inputs: &[PathBuf],
        prepare: fn(&Repository),
    ) -> Result<(Repository, Change), String> {
        let compare = || -> Result<_, NoBase> {
            let base = self.base(args)?;
            let changes = self.git.changes_since(&base.commit);
            Ok((
                changes.map_err(|why| NoBase::Unusable(unlisted(why)))?,
                base,
            ))
        };
        // git is slowest to find the untracked files, and there are often none, so nothing waits for them.
        let (_, (compared, mut head, mut before)) = together(
            || self.untracked(),
            || {
                let (compared, head) = together(compare, || self.tracked_head(prepare));
                let before = (compared.as_ref().ok())
                    .map(|(changes, base)| self.before(&head, &base.commit, changes))
                    .inspect(prepare);
                (compared, head, before)
            },
        );
        if self.add_untracked(&mut head)? {
            before = None;
        }
        let mut change = Change {
            branch: self.remotes().current_branch().map(String::from),
            event: self.remotes().is_on_fork().then_some(UsualEvent::Fork),
            ..Change::default()
        };
        match compared {
            Ok((changes, base)) => {
                let changes = self.with_untracked(changes, inputs);
                forget_deleted(&mut head, &changes);
                change.base = before.or_else(|| Some(self.before(&head, &base.commit, &changes)));
                (change.paths, change.base_note) = (
                    Some(listing(&changes)),
                    Some(base.sentence() + &self.untracked_note()),
                );
                (change.message, change.base_branch) = (Some(base.message), base.branch);
            }
            Err(NoBase::Unusable(problem)) => return Err(problem),
            Err(NoBase::Absent(problem)) => terminal::message(&format!("warning: {problem}")),
        }
        Ok((head, change))
    }

    /// The working tree is what is judged, and a push would leave these out.
    fn untracked_note(&self) -> String {
        let untracked = self.untracked().into_iter().flatten();
        let read = untracked.filter(|path| Repository::reads(path));
        match listed(read.map(|path| excerpt(path)), "and") {
            names if names.is_empty() => names,
            names => format!(" git does not track {names} yet: run `git add` before you push."),
        }
    }

    pub fn changed_paths(&self, base: &ChangeBase) -> Result<Text, String> {
        let (changes, untracked) =
            together(|| self.git.changes_since(&base.commit), || self.untracked());
        untracked?;
        Ok(listing(
            &self.with_untracked(changes.map_err(unlisted)?, &[]),
        ))
    }

    /// The repository at a commit.
    pub fn at_commit(&self, commit: &Commit) -> Result<Repository, String> {
        let (changes, head) = together(|| self.git.changes_since(commit), || self.head());
        let changes = self.with_untracked(changes.map_err(unlisted)?, &[]);
        let mut repository = self.before(&head?, commit, &changes);
        if repository.has(KnownPath::MATRIX) == Some(true) {
            // Messages should name the commit, even where the working tree has the same text.
            self.read_from(commit, KnownPath::MATRIX, &mut repository);
        }
        match repository.facts().unread.get(KnownPath::MATRIX) {
            Some(why) => Err(format!(
                "the matrix of {} cannot be read: {why}. Fetch that commit again.",
                commit.short()
            )),
            None => Ok(repository),
        }
    }

    fn with_untracked(&self, mut changes: Vec<FileChange>, inputs: &[PathBuf]) -> Vec<FileChange> {
        let inputs: Vec<_> = inputs.iter().flat_map(std::fs::canonicalize).collect();
        let is_input = |path: &str| {
            let file = || self.root.join(path).canonicalize();
            !inputs.is_empty() && file().is_ok_and(|file| inputs.contains(&file))
        };
        let untracked = self.untracked().into_iter().flatten();
        let mut untracked: BTreeSet<_> = untracked.filter(|path| !is_input(path)).collect();
        for change in &mut changes {
            // `git rm --cached` leaves a file that is both deleted and untracked.
            if change.status == "D" && untracked.remove(&change.path) {
                change.status = "M".into();
            }
        }
        changes.extend(untracked.into_iter().map(|path| FileChange::added(path)));
        changes
    }

    /// It shares with `head` whatever the change leaves alone, and all that was worked out from that.
    fn before(&self, head: &Repository, commit: &Commit, changes: &[FileChange]) -> Repository {
        let mut base = head.clone();
        let differing: Vec<_> = changes.iter().flat_map(FileChange::before).collect();
        let is_script = |path: &str| path.ends_with(".sh") || path.ends_with(".ps1");
        if (differing.iter()).any(|(path, _)| is_checkout_path(path) || is_script(path)) {
            let tree = CommitTree::new(commit.clone(), self.working_tree(), changes);
            base.set_checkout(Some(Rc::new(tree)));
        }
        if changes.iter().any(|change| change.status != "M") {
            let now = head.facts().tracked.iter().flat_map(|paths| paths.iter());
            let mut paths: BTreeSet<_> = now.map(String::as_str).collect();
            for (path, mode) in &differing {
                match mode {
                    Some(_) => paths.insert(path),
                    None => paths.remove(path),
                };
            }
            base.facts_mut().tracked = Some(paths.into_iter().map(String::from).collect());
        }
        for (path, _) in differing {
            base.remove(path);
            if base.facts().unread.contains_key(path) {
                base.facts_mut().unread.remove(path);
            }
        }
        super::read_documents(&mut base, |path, base| self.read_from(commit, path, base));
        base
    }

    fn read_from(&self, commit: &Commit, path: &str, repository: &mut Repository) {
        let name = format!("{}:{path}", commit.short());
        match self.git.blob(commit, &format!("./{path}")) {
            Ok(bytes) => repository.set(path, files::decode(&name, &bytes, INPUT_BYTES)),
            Err(why) => _ = repository.facts_mut().unread.insert(path.into(), why),
        }
    }
}

fn unlisted(why: String) -> String {
    format!("the changed paths cannot be listed: {why}.")
}

/// Git lists a file as tracked until its removal is staged.
fn forget_deleted(head: &mut Repository, changes: &[FileChange]) {
    let deleted = changes.iter().filter(|change| change.status == "D");
    let still_listed = deleted.filter(|change| head.has(&change.path) == Some(true));
    let gone: BTreeSet<_> = still_listed.map(|change| change.path.clone()).collect();
    gone.iter().for_each(|path| head.remove(path));
    super::forget(head, &gone);
}

/// As `git diff --name-status` prints it.
fn listing(changes: &[FileChange]) -> Text {
    let mut text = String::new();
    for change in changes {
        text += &change.status;
        for path in change.old_path.iter().chain([&change.path]) {
            _ = write!(text, "\t{}", quoted_path(path));
        }
        text.push('\n');
    }
    Text::yours("git diff", text)
}
