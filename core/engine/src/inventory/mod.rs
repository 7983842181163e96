//! Lists all that decides a repository's CI, and how each part stands.

mod local_actions;
mod matrix;
mod workflows;

use fanout_gates::{ChangedPaths, GateResult};
use fanout_matrix::ReadingFault;
use fanout_syntax::{distinct, excerpt, limits, listed};

use crate::change::{Change, Verification};
use crate::document_kind::{DocumentKind, KnownPath};
use crate::judgement::{Judgement, Standing};
use crate::repository::Repository;

struct Inventory<'a> {
    head: &'a Repository,
    /// None when the head is judged whole.
    change: Option<&'a Change>,
    paths: Option<GateResult<ChangedPaths>>,
    verification: Option<&'a Verification>,
    judgement: Judgement,
}

impl Judgement {
    /// Judges `head` after `change`, or whole if the change is empty.
    pub fn of(head: &Repository, change: &Change) -> Self {
        let verification = change.verification.as_ref();
        let change = Some(change).filter(|change| !change.is_empty(head));
        let mut inventory = Inventory {
            head,
            change,
            verification,
            paths: change.and_then(Change::read_paths),
            judgement: Self::default(),
        };
        let has_matrix = inventory.matrix();
        if has_matrix {
            inventory.project_map();
            inventory.modelled_scripts();
            inventory.expander_calls();
            inventory.job_scripts();
        }
        inventory.workflows();
        inventory.local_actions();
        inventory.merge_rules();
        inventory.gate_files();
        inventory.changed_paths();
        // Only a whole list of the files can show that there is no CI.
        if !has_matrix && head.has(KnownPath::MATRIX) == Some(false) && head.has_all_workflows() {
            inventory.judgement.add("", Standing::Accepted, None);
        }
        inventory.judgement
    }
}

impl<'a> Inventory<'a> {
    fn base(&self) -> Option<&'a Repository> {
        self.change?.base.as_ref()
    }

    fn listed_paths(&self) -> impl Iterator<Item = &str> {
        let changes = self.paths.iter().flatten().flat_map(|paths| &paths.changes);
        changes.flat_map(|change| {
            change
                .old_path
                .as_deref()
                .into_iter()
                .chain([&*change.path])
        })
    }

    fn touches(&self, path: &str) -> bool {
        let Some(change) = self.change else {
            return true;
        };
        change.edits(self.head, path) || self.listed_paths().any(|listed| listed == path)
    }

    /// Without the changed paths, nothing shows that a file which was not read is as it was.
    fn may_touch(&self, path: &str) -> bool {
        let is_unread = self.head.text(path).is_none() && self.head.has(path) == Some(true);
        self.touches(path) || (is_unread && self.paths.is_none())
    }

    fn is_deleted(&self, path: &str) -> bool {
        let was_there = self.base().is_some_and(|base| base.has(path) == Some(true));
        let changes = self.paths.iter().flatten().flat_map(|paths| &paths.changes);
        let is_listed = changes.into_iter().any(|change| match &change.old_path {
            Some(old) => old == path && change.status.starts_with('R'),
            None => change.path == path && change.status.starts_with('D'),
        });
        (was_there || is_listed) && self.head.has(path) != Some(true)
    }

    /// Why a file that the head has gives no whole text.
    fn why_unread(&self, path: &str) -> Option<String> {
        let why = match self.head.text(path).map(|text| text.fault) {
            Some(Some(ReadingFault::TooLarge)) => {
                format!(
                    "it passes Fanout's limit of {} MiB",
                    limits::INPUT_BYTES >> 20
                )
            }
            Some(Some(ReadingFault::NotUtf8)) => "it is not valid UTF-8. Save it as UTF-8".into(),
            Some(_) => return None,
            None => match self.head.facts().unread.get(path) {
                Some(why) => why.trim_end_matches('.').into(),
                None => "its text was not given".into(),
            },
        };
        Some(format!("{} was not read: {why}.", excerpt(path)))
    }

    fn merge_rules(&mut self) {
        let head = self.head;
        let tracked = head.facts().tracked_under(".github/").unwrap_or_default();
        let files = (tracked.iter())
            .filter(|path| DocumentKind::at(path) == Some(DocumentKind::MergeRules));
        let unread = files.filter_map(|path| Some((&**path, Some(self.why_unread(path)?))));
        let errors = head.all_workflows().rule_errors.iter();
        let invalid = errors.filter_map(|error| Some((head.path_of(error.span.source)?, None)));
        for (path, why) in unread.chain(invalid).collect::<Vec<_>>() {
            let name = head.text(path).map_or(path, |text| &text.name);
            let is_touched = self.touches(path);
            self.judgement.add_unjudged(&excerpt(name), is_touched, why);
        }
    }

    fn gate_files(&mut self) {
        for (kind, path) in DocumentKind::PLACED {
            if matches!(kind, DocumentKind::Matrix | DocumentKind::ProjectMap) {
                continue;
            }
            let is_listed = self.listed_paths().any(|one| one == path);
            let why = match self.head.text(path) {
                Some(text) if text.is_sample() => continue,
                _ if self.is_deleted(path) => Some(format!(
                    "The change deletes {path}, which a script of the repository may read."
                )),
                None if self.head.has(path) != Some(true) && !is_listed => continue,
                _ => (self.why_unread(path))
                    .or_else(|| Some(self.head.first_error(path)?.to_string())),
            };
            if why.is_some() {
                let is_touched = self.touches(path);
                self.judgement.add_unjudged(&excerpt(path), is_touched, why);
            }
        }
    }

    fn changed_paths(&mut self) {
        const SUBJECT: &str = "the changed paths";
        let Some(change) = self.change else { return };
        match &self.paths {
            Some(Err(fault)) => {
                let reason = format!("Any of the changed paths could block the merge. {fault}");
                self.judgement.add(SUBJECT, Standing::Unknown, Some(reason));
            }
            Some(Ok(_)) if change.has_supposed_paths => {
                let is_unseen =
                    |path: &&str| Repository::reads(path) && !change.edits(self.head, path);
                let unseen = listed(
                    distinct(self.listed_paths().filter(is_unseen).map(excerpt)),
                    "and",
                );
                if !unseen.is_empty() {
                    let reason = format!(
                        "The paths name {unseen}, but the new text was not given. Make the edit here too, or load the pull request."
                    );
                    (self.judgement).add("the change", Standing::Unknown, Some(reason));
                }
            }
            Some(Ok(_)) => {}
            None => {
                let reason =
                    "Without the changed paths, all that a path can select is taken to run.";
                (self.judgement).add(SUBJECT, Standing::NotJudged, Some(reason.into()));
            }
        }
        if change.message.is_none() {
            let reason = "Without the commit message, tags such as [skip ci] are not seen.";
            (self.judgement).add(
                "the commit message",
                Standing::NotJudged,
                Some(reason.into()),
            );
        }
    }
}
