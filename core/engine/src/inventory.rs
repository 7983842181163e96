//! Lists all that decides a repository's CI, and how each part stands.

use std::collections::BTreeSet;

use fanout_actions::{WorkflowFile, WorkflowFolder};
use fanout_gates::{ChangedPaths, GateResult, ProjectMap};
use fanout_matrix::{PULL_REQUEST, ReadingFault, Section, is_checkout_path};
use fanout_syntax::{Code, Diagnostic, Verdict, counted, excerpt, limits, listed};

use crate::change::{Change, Verification};
use crate::document_kind::{DocumentKind, KnownPath, WORKFLOW_FOLDER, is_workflow_path};
use crate::judgement::{Judgement, Standing};
use crate::repository::{Repository, Topic};

/// CI asks for each of these workflows of the matrix by name.
const NAMED_WORKFLOWS: [&str; 3] = [PULL_REQUEST, "nightly", "weekly"];

/// The words that GitHub's workflows give to the expander's action as `workflows`, such as `python-wheels`.
fn workflows_asked_for(head: &Repository) -> impl Iterator<Item = &str> {
    let texts = head
        .texts_under(WORKFLOW_FOLDER)
        .map(|(_, text)| &*text.content);
    let lines = texts
        .filter(|text| text.contains("actions/workflow-build"))
        .flat_map(str::lines);
    let values = lines.filter_map(|line| line.trim().strip_prefix("workflows:")?.split('#').next());
    values.flat_map(|value| value.split([' ', '\'', '"']))
}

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
            inventory.job_scripts();
        }
        inventory.workflows();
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

impl Inventory<'_> {
    fn base(&self) -> Option<&Repository> {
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

    /// Says whether the repository has a matrix, or had one before the change.
    fn matrix(&mut self) -> bool {
        const SUBJECT: &str = "the matrix";
        let (head, path) = (self.head, KnownPath::MATRIX);
        if head.text(path).is_some() {
            self.judgement.add_read(SUBJECT, head.checks().verdict());
            self.named_workflows();
            if !self.verification.is_some_and(Verification::agrees) {
                self.unknown_keys();
            }
        } else if self.is_deleted(path) {
            let reason = format!("The change deletes {path}, from which CI makes its jobs.");
            (self.judgement).add("the change", Standing::Rejected, Some(reason));
        } else if head.has(path) == Some(true) || self.listed_paths().any(|one| one == path) {
            // Every change runs through the matrix, so it need not be touched.
            (self.judgement).add(SUBJECT, Standing::Unknown, self.why_unread(path));
        } else {
            return false;
        }
        true
    }

    fn named_workflows(&mut self) {
        let has = |side: &Repository, name: &str| side.workspace().workflow(name).is_some();
        let base = self
            .base()
            .filter(|base| base.text(KnownPath::MATRIX).is_some());
        let Some(base) = base.filter(|_| self.head.workspace().errors().is_empty()) else {
            return;
        };
        let asked = NAMED_WORKFLOWS
            .into_iter()
            .chain(workflows_asked_for(self.head));
        let lost: BTreeSet<_> =
            (asked.filter(|name| has(base, name) && !has(self.head, name))).collect();
        let has_sass = |side: &Repository| {
            side.workspace()
                .matrix
                .root
                .get(Section::Sass.name())
                .is_some()
        };
        let parser = KnownPath::SASS_PARSER;
        if has_sass(base)
            && !has_sass(self.head)
            && self.head.has(parser) == Some(true)
            && !self.touches(parser)
        {
            let reason = format!(
                "The change removes `sass`, without which {parser} stops. For no jobs, write `sass: {{pull_request: []}}`."
            );
            (self.judgement).add("the matrix", Standing::Rejected, Some(reason));
        }
        if !lost.is_empty() {
            let names = listed(lost.iter().map(|name| excerpt(name)), "and");
            let reason = format!(
                "The change removes {names} from `workflows`, and CI asks for it by name. Put the name back."
            );
            (self.judgement).add("the matrix", Standing::Rejected, Some(reason));
        }
    }

    fn unknown_keys(&mut self) {
        let keys = |side: &Repository| -> BTreeSet<String> {
            let all = side.checks().analysis.diagnostics.iter();
            let text = |found: &Diagnostic| {
                excerpt(side.workspace().source(found.span.source).slice(found.span))
            };
            (all.filter(|found| found.code == Code::UnknownKey).map(text)).collect()
        };
        let known = self
            .base()
            .filter(|base| base.text(KnownPath::MATRIX).is_some());
        let earlier = known.map(keys);
        for key in keys(self.head) {
            let is_new = earlier.as_ref().is_some_and(|keys| !keys.contains(&key));
            let reason = format!(
                "Fanout does not know the key {key}, so CI's jobs may differ from those shown."
            );
            let subject = if is_new {
                "the change".into()
            } else {
                format!("the key {key}")
            };
            (self.judgement).add_unjudged(&subject, is_new, Some(reason));
        }
    }

    fn project_map(&mut self) {
        const SUBJECT: &str = "the project map";
        let path = KnownPath::PROJECT_MAP;
        let map = self.head.text_for(Topic::PullRequest, path);
        match (map, self.why_unread(path)) {
            // CI stops at most of the maps that Fanout refuses, but not at all of them.
            (Some(map), None) => {
                if let Err(fault) = ProjectMap::read(map.gate_input()) {
                    let reason = format!("CI may stop before it makes any job. {fault}");
                    self.judgement.add(SUBJECT, Standing::Unknown, Some(reason));
                }
            }
            (None, _) if self.is_deleted(path) => {
                let reason = format!(
                    "The change deletes {path}, from which CI learns which projects to build. Put it back."
                );
                (self.judgement).add("the change", Standing::Rejected, Some(reason));
            }
            (_, Some(why)) if self.head.has(path) == Some(true) => {
                self.judgement.add(SUBJECT, Standing::Unknown, Some(why));
            }
            _ if self.change.is_none() => {}
            _ => {
                let reason = format!("Without {path}, every project is taken to build in full.");
                let is_touched = self.listed_paths().any(|one| one == path);
                (self.judgement).add_unjudged(SUBJECT, is_touched, Some(reason));
            }
        }
    }

    fn modelled_scripts(&mut self) {
        const SUBJECT: &str = "the matrix";
        if let Some(found) = self.verification {
            for failure in &found.failures {
                (self.judgement).add(SUBJECT, Standing::Rejected, Some(failure.clone()));
            }
            for difference in &found.differences {
                (self.judgement).add("the change", Standing::Unknown, Some(difference.clone()));
            }
        }
        let has_run = |path: &&str| {
            self.verification
                .is_some_and(|found| found.ran.contains(path))
        };
        let unrun = KnownPath::MODELLED_SCRIPTS
            .into_iter()
            .filter(|path| !has_run(path));
        for path in Vec::from_iter(unrun) {
            if self.change.is_some() && self.touches(path) {
                let reason = format!(
                    "The change edits {path}, which makes CI's jobs. Fanout models it as it was, so the jobs shown may be wrong. `fanout review --verify` runs it and compares."
                );
                (self.judgement).add("the change", Standing::Unknown, Some(reason));
            } else if path == KnownPath::EXPANDER && self.head.has(path) == Some(true) {
                (self.judgement).add("CI's own expander", Standing::NotJudged, None);
            }
        }
    }

    /// They decide whether a job passes and not whether it runs, so an edit of one leaves the verdict alone.
    fn job_scripts(&mut self) {
        let checkout = self.head.workspace().checkout.as_ref();
        let tracked = self.head.facts().tracked_under("ci/");
        let has_none =
            tracked.is_some_and(|paths| !paths.iter().any(|path| is_checkout_path(path)));
        if !has_none && !checkout.is_some_and(|checkout| checkout.has_scripts()) {
            (self.judgement).add("the jobs' scripts", Standing::NotJudged, None);
        }
    }

    fn workflows(&mut self) {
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
        let paths: BTreeSet<_> = (known.map(String::as_str))
            .chain(given.iter().map(|(path, _)| *path))
            .chain(self.listed_paths())
            .filter(|path| is_workflow_path(path))
            .filter(|path| head.has(path) != Some(false) && !self.is_deleted(path))
            .map(String::from)
            .collect();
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
        let checked = self.head.checked_workflows();
        let files = checked.folder.asked();
        for file in files {
            let own =
                (checked.diagnostics.iter()).filter(|found| found.span.source == file.source.id);
            match Verdict::of(own) {
                Verdict::Accepted => {}
                verdict => self.judgement.add_read(&excerpt(&file.file_name), verdict),
            }
            for name in file.callees() {
                self.callee(&file.file_name, name);
            }
            self.unseen_parts(&checked.folder, file);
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
            let old = &base.checked_workflows().folder;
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

    fn merge_rules(&mut self) {
        let head = self.head;
        let tracked = head.facts().tracked_under(".github/").unwrap_or_default();
        let files = (tracked.iter())
            .filter(|path| DocumentKind::at(path) == Some(DocumentKind::MergeRules));
        let unread = files.filter_map(|path| Some((&**path, Some(self.why_unread(path)?))));
        let errors = head.checked_workflows().rule_errors();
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
