//! GitHub's workflows, and the workflows and filters that they name.

use fanout_actions::{WorkflowFile, WorkflowFolder};
use fanout_syntax::{Verdict, counted, distinct, excerpt};

use super::Inventory;
use crate::document_kind::{WORKFLOW_FOLDER, is_workflow_path};
use crate::judgement::Standing;

impl Inventory<'_> {
    pub(super) fn workflows(&mut self) {
        let head = self.head;
        let held = head.texts_under(WORKFLOW_FOLDER);
        let given: Vec<_> = held.filter(|(_, text)| !text.is_sample()).collect();
        if !given.is_empty() {
            self.read_workflows();
        }
        let tracked = head
            .facts()
            .tracked_under(WORKFLOW_FOLDER)
            .unwrap_or_default();
        let known = tracked.iter().chain(head.facts().unread.keys());
        let paths = (known.map(String::as_str))
            .chain(given.iter().map(|(path, _)| *path))
            .chain(self.listed_paths())
            .filter(|path| is_workflow_path(path))
            .filter(|path| head.has(path) != Some(false) && !self.is_deleted(path))
            .map(String::from);
        let paths = distinct(paths);
        let alters_callee = self.may_alter_a_callee();
        for path in paths {
            if let Some(why) = self.why_unread(&path) {
                let subject = excerpt(&path[WORKFLOW_FOLDER.len()..]);
                let is_touched = alters_callee || self.may_touch(&path);
                self.judgement.add_unjudged(&subject, is_touched, Some(why));
            }
        }
    }

    /// Such a change can break any workflow that was not read, since that may be a caller.
    fn may_alter_a_callee(&self) -> bool {
        let may_be_called = |path: &str| match self.base() {
            Some(base) if base.has(path) == Some(false) => false,
            base => (base.and_then(|base| base.text(path)))
                .is_none_or(|text| text.content.contains("workflow_call")),
        };
        (self.listed_paths()).any(|path| is_workflow_path(path) && may_be_called(path))
    }

    fn read_workflows(&mut self) {
        let checked = self.head.all_workflows();
        let files = checked.folder.asked();
        for file in files {
            let own = (checked.errors().iter()).filter(|found| found.span.source == file.source.id);
            match Verdict::of(own) {
                Verdict::Accepted => {}
                verdict => self.judgement.add_read(&excerpt(&file.file_name), verdict),
            }
            for name in file.callees() {
                self.callee(&file.file_name, name);
            }
            self.unseen_parts(&checked.folder, file);
            self.gate_scripts(file);
        }
        for file in checked.folder.needing_write_token() {
            let reason = format!(
                "{} calls a workflow that asks for more than a read-only token has, and grants it no `permissions`. A setting of the repository decides whether GitHub takes that.",
                excerpt(&file.file_name)
            );
            let subject = "the token's default permissions";
            self.judgement.add_unjudged(subject, false, Some(reason));
        }
        if !files.is_empty() {
            let subject = counted(files.len(), "GitHub workflow");
            self.judgement.add(&subject, Standing::Accepted, None);
        }
    }

    /// Each makes the verdict unknown only for the change that brings or alters it.
    fn unseen_parts(&mut self, folder: &WorkflowFolder, file: &WorkflowFile) {
        let parts = folder.unseen_parts(file);
        let is_edited = !parts.is_empty() && self.touches_workflow(file);
        let mut earlier = Vec::new();
        if let Some(base) = self.base().filter(|_| is_edited) {
            let old = &base.all_workflows().folder;
            earlier.extend(old.files.iter().flat_map(|file| old.unseen_parts(file)));
        }
        for part in parts {
            let is_touched = match &part.missing_file {
                Some(path) if self.is_deleted(path) => {
                    let reason = format!(
                        "The change deletes {}, from which {} reads its path filters. Put it back.",
                        excerpt(path),
                        excerpt(&file.file_name)
                    );
                    (self.judgement).add("the change", Standing::Rejected, Some(reason));
                    continue;
                }
                Some(path) if self.change.is_some() && self.may_touch(path) => true,
                _ => is_edited && !earlier.contains(&part),
            };
            let reason = is_touched.then_some(part.reason);
            self.judgement
                .add_unjudged(&part.subject, is_touched, reason);
        }
    }

    /// A gate's script is trusted, which the change that edits it should be told.
    fn gate_scripts(&mut self, file: &WorkflowFile) {
        let Some(base) = self.base().filter(|_| self.touches_workflow(file)) else {
            return;
        };
        let old = base.all_workflows().folder.files.iter();
        let earlier: Vec<_> = old
            .flat_map(|file| file.gate_scripts())
            .map(|one| one.1)
            .collect();
        let edited = file
            .gate_scripts()
            .into_iter()
            .filter(|one| !earlier.contains(&one.1));
        for id in distinct(edited.map(|one| excerpt(one.0))) {
            let reason = format!(
                "Fanout runs no script. Check that {id} still fails when a job that it needs does."
            );
            (self.judgement).add(
                &format!("the new script of {id}"),
                Standing::NotJudged,
                Some(reason),
            );
        }
    }

    fn touches_workflow(&self, file: &WorkflowFile) -> bool {
        let own = format!("{WORKFLOW_FOLDER}{}", file.file_name);
        let mut paths = file.filter_files().chain([&*own]);
        self.change.is_some() && paths.any(|path| self.may_touch(path))
    }

    fn callee(&mut self, caller: &str, name: &str) {
        let path = format!("{WORKFLOW_FOLDER}{name}");
        // The folder's own check has the error where the list of files is whole.
        if self.head.has(&path) == Some(true) || self.head.has_all_workflows() {
            return;
        }
        let call = format!("{} calls {}", excerpt(caller), excerpt(name));
        if self.is_deleted(&path) || self.head.has(&path) == Some(false) {
            let reason =
                format!("{call}, which the repository lacks. Put it back, or remove the call.");
            (self.judgement).add(&excerpt(caller), Standing::Rejected, Some(reason));
        } else {
            let is_touched = self.touches(&format!("{WORKFLOW_FOLDER}{caller}"));
            let reason = format!("{call}, whose text was not given.");
            (self.judgement).add_unjudged(&excerpt(name), is_touched, Some(reason));
        }
    }
}
