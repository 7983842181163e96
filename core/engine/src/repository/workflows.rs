//! GitHub's workflow files, each read once until it changes.

use std::cell::OnceCell;
use std::rc::Rc;

use fanout_actions::{FilterFile, MergeRules, Surroundings, WorkflowFile, WorkflowFolder};
use fanout_matrix::ReadingFault;
use fanout_syntax::{Diagnostic, Source, distinct};

use super::{Document, Repository};
use crate::document_kind::{KnownPath, WORKFLOW_FOLDER, is_workflow_path};

/// Some workflows, and their errors and warnings whatever the event.
pub struct CheckedWorkflows {
    pub folder: Rc<WorkflowFolder>,
    pub diagnostics: Vec<Diagnostic>,
    /// None if the rules of the default branch were not read.
    pub rules: Option<MergeRules>,
}

/// All the workflows of a repository. Their warnings take far longer to find than their errors.
pub(crate) struct AllWorkflows {
    pub folder: Rc<WorkflowFolder>,
    pub rules: Option<MergeRules>,
    /// The errors of the texts that say which checks are required.
    pub rule_errors: Vec<Diagnostic>,
    errors: OnceCell<Vec<Diagnostic>>,
    checked: OnceCell<Rc<CheckedWorkflows>>,
}

impl AllWorkflows {
    /// The errors among the findings of [`Repository::checked_workflows`].
    pub(crate) fn errors(&self) -> &[Diagnostic] {
        self.errors.get_or_init(|| match self.checked.get() {
            Some(checked) => (checked
                .diagnostics
                .iter()
                .filter(|found| found.is_error())
                .cloned())
            .collect(),
            None => [self.folder.certain_errors(), self.rule_errors.clone()].concat(),
        })
    }
}

impl Document {
    /// Bytes that did not become a whole text say nothing of what GitHub would read.
    pub(super) fn is_whole(&self) -> bool {
        matches!(self.text.fault, None | Some(ReadingFault::Utf16))
    }

    pub(super) fn source(&self) -> Source {
        let content = self.text.content.trim_start_matches('\u{feff}');
        Source::new(self.id, &*self.text.name, content)
    }

    fn workflow(&self, path: &str) -> &Rc<WorkflowFile> {
        let read = || Rc::new(WorkflowFile::read(path, self.source()));
        self.workflow.get_or_init(read)
    }
}

impl Repository {
    /// Those under [`WORKFLOW_FOLDER`], read once until one of them changes.
    pub(crate) fn all_workflows(&self) -> &AllWorkflows {
        self.workflows.get_or_init(|| {
            let folder = Rc::new(self.github_workflows(&[]));
            let (rules, rule_errors) = self.merge_rules(&folder);
            AllWorkflows {
                folder,
                rules,
                rule_errors,
                errors: OnceCell::new(),
                checked: OnceCell::new(),
            }
        })
    }

    /// The same, with all their findings.
    pub fn checked_workflows(&self) -> &Rc<CheckedWorkflows> {
        let all = self.all_workflows();
        all.checked.get_or_init(|| {
            let found = all.folder.check_repository(&self.view(all.rules.as_ref()));
            Rc::new(CheckedWorkflows {
                folder: all.folder.clone(),
                diagnostics: [found, all.rule_errors.clone()].concat(),
                rules: all.rules.clone(),
            })
        })
    }

    /// Whether all that the workflows' findings rest on is shared with `other`.
    pub(crate) fn shares_workflows_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.workflows, &other.workflows)
    }

    /// Each workflow whose text has this part, read and not checked.
    pub(crate) fn workflows_with<'a>(
        &'a self,
        part: &'a str,
    ) -> impl Iterator<Item = &'a WorkflowFile> {
        let found = (self.documents.iter())
            .filter(move |(path, one)| is_workflow_path(path) && one.text.content.contains(part));
        found.map(|(path, document)| &**document.workflow(path))
    }

    /// Whether every workflow that the repository has was read, so that any other is absent.
    pub fn has_all_workflows(&self) -> bool {
        let Some(tracked) = self.facts.tracked_under(WORKFLOW_FOLDER) else {
            return false;
        };
        let paths = tracked.iter().chain(self.facts.unread.keys());
        let held = self.documents.keys().map(|path| &**path);
        (paths.map(String::as_str).chain(held))
            .filter(|path| is_workflow_path(path))
            .all(|path| self.documents.get(path).is_some_and(|one| one.is_whole()))
    }

    /// The workflows at these paths, which may be any; or, if none is given, all under
    /// [`WORKFLOW_FOLDER`]. The workflows that they call or follow are found there too.
    pub fn github_workflows(&self, paths: &[&str]) -> WorkflowFolder {
        let whole = |path: &str| self.documents.get(path).filter(|one| one.is_whole());
        let in_folder = self.texts_under(WORKFLOW_FOLDER).map(|(path, _)| path);
        let paths = match paths {
            [] => in_folder.filter(|path| is_workflow_path(path)).collect(),
            _ => paths.to_vec(),
        };
        let mut asked: Vec<_> = (paths.into_iter())
            .filter_map(|path| Some((path, whole(path)?)))
            .collect();
        let uses_samples = asked.iter().all(|(_, one)| one.text.is_sample());
        asked.retain(|(_, one)| uses_samples || !one.text.is_sample());
        let mut files: Vec<_> = (asked.iter())
            .map(|(path, one)| match *path {
                KnownPath::MATRIX => one.workflow(&one.text.name).clone(),
                path => one.workflow(path).clone(),
            })
            .collect();
        let mut next = 0;
        while let Some(caller) = files.get(next).cloned() {
            for name in caller.callees() {
                let path = format!("{WORKFLOW_FOLDER}{name}");
                if let Some(callee) = whole(&path)
                    && callee.text.is_sample() == uses_samples
                    && files.iter().all(|file| file.file_name != name)
                {
                    files.push(callee.workflow(&path).clone());
                }
            }
            let has_leaders = caller.events().any(|event| event == "workflow_run");
            for (path, text) in self.texts_under(WORKFLOW_FOLDER).filter(|_| has_leaders) {
                if let Some(other) = whole(path)
                    .filter(|_| is_workflow_path(path))
                    .map(|one| one.workflow(path).clone())
                    && text.is_sample() == uses_samples
                    && caller.follows(&other)
                    && files.iter().all(|file| file.file_name != other.file_name)
                {
                    files.push(other);
                }
            }
            next += 1;
        }
        let surroundings = match uses_samples && !files.is_empty() {
            true => Surroundings::default(),
            false => self.surroundings(&files),
        };
        let callable = files.split_off(asked.len());
        WorkflowFolder::within(files, callable, surroundings)
    }

    /// The paths of the files that hold the filters of `dorny/paths-filter` steps.
    pub(super) fn filter_files(&self) -> impl Iterator<Item = String> {
        let paths = self
            .workflows_with("paths-filter")
            .flat_map(WorkflowFile::filter_files);
        distinct(paths.map(String::from)).into_iter()
    }

    fn surroundings(&self, files: &[Rc<WorkflowFile>]) -> Surroundings {
        let named = distinct(files.iter().flat_map(|file| file.filter_files()));
        let filter_files = named.into_iter().filter_map(|path| {
            let document = self.documents.get(path).filter(|one| one.is_whole())?;
            Some(FilterFile::read(path, document.source()))
        });
        let names = self
            .texts_under(WORKFLOW_FOLDER)
            .map(|(path, _)| path[WORKFLOW_FOLDER.len()..].into());
        Surroundings {
            workflow_names: self.has_all_workflows().then(|| names.collect()),
            filter_files: filter_files.collect(),
            rule_sources: self.rule_sources(),
        }
    }
}
