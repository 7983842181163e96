//! A loaded repository in an input set. Links and drafts hold a short record of it, and the rest
//! is fetched again from the commit that the record names.

use std::rc::Rc;

use fanout_actions::{RunState, WorkflowRun};
use fanout_engine::{
    Change, EventQuestion, KnownPath, Repository, Text, WORKFLOW_FOLDER, is_workflow_path,
};
use fanout_matrix::RepositoryFiles;
use fanout_syntax::{counted, listed};
use serde::{Deserialize, Serialize};

use super::pull_request::{FACTS_PATH, PullRequestFacts};
use super::snapshot::Snapshot;
use crate::link::address::{Address, GithubFile};
use crate::session::{ChangeField, FileOrigin, FileSide, InputSet, Intent, Mode, OpenFile};
use crate::workflow::WorkflowField;

/// The record is kept as a file of the head, so links and drafts carry it.
pub(crate) const RECORD_PATH: &str = "<repository>";

type Loads = [(String, Option<OpenFile>)];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RepositoryRecord {
    /// `owner/name@1234abc`, or a folder's name.
    pub label: String,
    /// `owner/name`.
    pub name: Option<String>,
    /// `owner/name@COMMIT`, if its files can be fetched again.
    pub address: Option<String>,
    pub default_branch: Option<String>,
    /// For each part that did not come and is not asked for again, which it is and why.
    pub failures: Vec<String>,
}

impl RepositoryRecord {
    fn of_file(file: &OpenFile) -> Option<Self> {
        serde_json::from_str(&file.text).ok()
    }
}

/// What was read of the head, and of a pull request's base. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Snapshots {
    pub(super) record: Rc<RepositoryRecord>,
    pub(super) head: Rc<Snapshot>,
    pub(super) base: Option<Rc<Snapshot>>,
    /// For each part that did not come, which it is and why.
    pub failures: Rc<[String]>,
}

impl PartialEq for Snapshots {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.head, &other.head)
    }
}

/// A repository that has just been read, and is in no input set yet.
pub struct LoadedRepository {
    pub(super) snapshots: Snapshots,
    pub(super) pull_request: Option<PullRequestFacts>,
    /// GitHub's answers on the required checks, by their paths in the engine.
    pub(super) rules: Vec<(String, OpenFile)>,
    /// The path that the address named.
    pub(super) asked: String,
}

impl LoadedRepository {
    pub fn documents(&self) -> impl Iterator<Item = (String, OpenFile)> {
        self.snapshots.head.documents()
    }

    pub fn label(&self) -> String {
        let pull_request = self.pull_request.as_ref();
        pull_request.map_or_else(
            || self.snapshots.record.label.clone(),
            PullRequestFacts::shorthand,
        )
    }

    /// What came, in a sentence.
    pub fn summary(&self) -> String {
        let head = &self.snapshots.head;
        let workflows = head
            .files
            .keys()
            .filter(|path| is_workflow_path(path))
            .count();
        let parts = [
            head.files
                .contains_key(KnownPath::MATRIX)
                .then(|| "the matrix".into()),
            head.has_scripts.then(|| "its scripts".into()),
            Some(counted(workflows, "GitHub workflow")),
        ];
        format!(
            "Loaded {}: {}.",
            self.label(),
            listed(parts.into_iter().flatten(), "and")
        )
    }

    /// What did not come. A pull request's review says that itself.
    pub fn troubles(&self) -> Vec<String> {
        let all = self
            .snapshots
            .record
            .failures
            .iter()
            .chain(&*self.snapshots.failures);
        all.filter(|_| self.pull_request.is_none())
            .cloned()
            .collect()
    }

    /// The changes that put it in the place of an input set's files, and open a pull request's review.
    pub fn intents(&self) -> Vec<Intent> {
        let Snapshots {
            record, head, base, ..
        } = &self.snapshots;
        let json = serde_json::to_string(&**record).expect("texts can be written");
        let record = OpenFile::new(FileOrigin::Named(record.label.clone()), &json);
        let load = |side, snapshot: Option<&Rc<Snapshot>>, (path, facts): (&str, OpenFile)| {
            let documents = snapshot.into_iter().flat_map(|one| one.documents());
            let files = documents
                .chain(self.rules.clone())
                .chain([(path.to_owned(), facts)]);
            Intent::Load(side, files.map(|(path, file)| (path, Some(file))).collect())
        };
        let mut intents = vec![load(FileSide::Head, Some(head), (RECORD_PATH, record))];
        let facts = self.pull_request.as_ref().map(PullRequestFacts::to_file);
        intents.extend(facts.map(|facts| load(FileSide::Base, base.as_ref(), (FACTS_PATH, facts))));
        let view = self.pull_request.as_ref().map(|_| "diff".to_owned());
        intents.extend([
            Intent::ArriveRepository(self.snapshots.clone()),
            Intent::show_file(&self.first_shown()),
            Intent::Choose(
                Mode::Playground,
                vec![("view".into(), view), ("workflow".into(), None)],
            ),
        ]);
        intents
    }

    /// The workflow that was asked for; or else the matrix; or else the one with the most jobs on a pull request.
    fn first_shown(&self) -> String {
        let head = &self.snapshots.head;
        if is_workflow_path(&self.asked) && head.files.contains_key(&self.asked) {
            return self.asked.clone();
        }
        if head.files.contains_key(KnownPath::MATRIX) {
            return String::new();
        }
        let repository = head.repository();
        let folder = repository.github_workflows(&[]);
        // Without a pull request, a file from the middle of the repository stands for a usual change.
        let paths = (self.pull_request.as_ref()).and_then(|facts| facts.changed_paths.as_ref());
        let usual = (head.facts.tracked.as_deref()).and_then(|paths| paths.get(paths.len() / 2));
        let change = Change {
            paths: (paths.or(usual)).map(|paths| Text::yours("the changed paths", paths.as_str())),
            ..Change::default()
        };
        let facts = EventQuestion::default().facts(&repository, &change, &folder);
        let run = folder.run(&facts.unwrap_or_default());
        let size = |workflow: &&WorkflowRun| {
            let live = workflow
                .jobs
                .iter()
                .filter(|job| job.state != RunState::Skipped);
            (live.count(), workflow.jobs.len())
        };
        let largest = run
            .workflows
            .iter()
            .max_by_key(size)
            .map(|workflow| workflow.file);
        let file = folder.files.get(largest.unwrap_or_default());
        file.map(|file| format!("{WORKFLOW_FOLDER}{}", file.file_name))
            .unwrap_or_default()
    }
}

impl Intent {
    /// Puts the loaded repository away, with all its files.
    pub fn close_repository() -> Self {
        Self::Load(FileSide::Head, vec![(RECORD_PATH.into(), None)])
    }
}

impl InputSet {
    pub(super) fn record(&self) -> Option<RepositoryRecord> {
        RepositoryRecord::of_file(self.file(RECORD_PATH)?)
    }

    /// Whether the files are a repository's, so that no sample stands in for one that it lacks.
    pub fn has_repository(&self) -> bool {
        self.file(RECORD_PATH).is_some() || self.files(FileSide::Base).contains_key(FACTS_PATH)
    }

    /// The commit on GitHub that the repository was loaded from.
    pub fn loaded_commit(&self) -> Option<GithubFile> {
        match Address::parse(&self.record()?.address?) {
            Ok(Address::Github(file)) if file.commit().is_some() => Some(file),
            _ => None,
        }
    }

    /// Whether a link or a draft names a repository that has yet to be fetched.
    pub fn awaits_repository(&self) -> bool {
        self.snapshots.is_none() && self.loaded_commit().is_some()
    }

    /// The pull request with its title, or else the repository.
    pub fn repository_title(&self) -> Option<String> {
        let title = |facts: PullRequestFacts| format!("{} {}", facts.shorthand(), facts.title);
        self.pull_request()
            .map(title)
            .or_else(|| Some(self.record()?.label))
    }

    /// For each part of the repository or its pull request that did not come, which it is and why.
    pub fn loading_failures(&self) -> Vec<String> {
        let of_change = self
            .pull_request()
            .into_iter()
            .flat_map(|facts| facts.failures);
        let of_record = self.record().into_iter().flat_map(|record| record.failures);
        let of_files = self
            .snapshots
            .iter()
            .flat_map(|read| read.failures.to_vec());
        of_change.chain(of_record).chain(of_files).collect()
    }

    pub(crate) fn is_of_repository(&self, path: &str, file: &OpenFile) -> bool {
        let folder = self.file(RECORD_PATH).map(|record| record.origin.label());
        match &file.origin {
            FileOrigin::Named(name) if !path.starts_with('<') => {
                folder.is_some_and(|folder| *name == format!("{folder}/{path}"))
            }
            origin => !origin.is_sample() && !path.starts_with(KnownPath::CUT_EVIDENCE),
        }
    }

    /// Whether fetching the repository again brings this very file.
    pub(crate) fn comes_with_repository(&self, side: FileSide, path: &str) -> bool {
        let snapshot = match side {
            FileSide::Head => self.snapshots.as_ref().map(|read| &read.head),
            FileSide::Base => self.base_snapshot(),
        };
        let file = self.files(side).get(path);
        file.is_some_and(
            |file| matches!(&file.origin, FileOrigin::Github(at) if at.commit().is_some()),
        ) && snapshot.and_then(|snapshot| snapshot.files.get(path)) == file
    }

    /// None unless the base is still the pull request's own.
    pub(super) fn base_snapshot(&self) -> Option<&Rc<Snapshot>> {
        let base = self.snapshots.as_ref()?.base.as_ref();
        base.filter(|_| self.files(FileSide::Base).contains_key(FACTS_PATH))
    }

    pub(crate) fn has_whole_base(&self) -> bool {
        self.base_snapshot().is_some()
    }

    /// Another repository, or another matrix, has nothing to do with the files of the one that is loaded.
    pub(crate) fn replaces_repository(&self, side: FileSide, files: &Loads) -> bool {
        let loads = |wanted| files.iter().any(|(path, _)| path == wanted);
        side == FileSide::Head
            && (loads(RECORD_PATH) || loads(KnownPath::MATRIX) && self.file(RECORD_PATH).is_some())
    }

    pub(crate) fn has_own_files_or_values(&self) -> bool {
        let is_own =
            |(path, file): (&String, &OpenFile)| !path.starts_with('<') && file.is_irreplaceable();
        self.has_own_base()
            || self.files(FileSide::Head).iter().any(is_own)
            || self
                .form(Mode::Playground)
                .iter()
                .any(|(name, _)| is_typed_fact(name))
    }

    /// `next` is about to be loaded. Values such as `vars.DEPLOY` hold for any version of one repository.
    pub(crate) fn close_repository(&mut self, next: &Loads) {
        let record = next.iter().find(|(path, _)| path == RECORD_PATH);
        let name = record.and_then(|(_, file)| RepositoryRecord::of_file(file.as_ref()?)?.name);
        let is_same = name.is_some() && name == self.record().and_then(|record| record.name);
        for (field, _) in self.form(Mode::Playground).clone().iter() {
            let is_constant = field.starts_with("set.vars.");
            if is_typed_fact(field) && !(is_same && is_constant) {
                self.set_field(Mode::Playground, field, None);
            }
        }
        let [head, base] = &mut self.sides;
        head.retain(|path, _| path.starts_with(KnownPath::CUT_EVIDENCE));
        base.clear();
        self.snapshots = None;
    }

    pub(crate) fn take_snapshots(&mut self, snapshots: Snapshots) {
        if self.record().as_ref() != Some(&*snapshots.record) {
            return;
        }
        let head = snapshots.head.clone();
        self.snapshots = Some(snapshots);
        for (place, snapshot) in [Some(head), self.base_snapshot().cloned()]
            .into_iter()
            .enumerate()
        {
            for (path, file) in snapshot.iter().flat_map(|one| one.documents()) {
                self.sides[place].entry(path).or_insert(file);
            }
        }
    }

    pub(crate) fn add_facts(&self, side: FileSide, repository: &mut Repository) {
        let Some(record) = self.record() else { return };
        if let Some(Snapshots { head, .. }) = &self.snapshots {
            let is_head = side == FileSide::Head || self.files(FileSide::Base).is_empty();
            let own = if is_head {
                Some(head)
            } else {
                self.base_snapshot()
            };
            *repository.facts_mut() = own.map(|own| own.facts.clone()).unwrap_or_default();
            // A base without scripts gets the head's, so that what they show is not taken for a fault of the change.
            let scripts = own.filter(|own| own.has_scripts).unwrap_or(head).clone();
            repository.set_checkout(
                head.has_scripts
                    .then_some(scripts as Rc<dyn RepositoryFiles>),
            );
        }
        let facts = repository.facts_mut();
        (facts.name, facts.default_branch) = (record.name, record.default_branch);
    }
}

/// Whether a field of the playground says something of a repository, or of a change to it.
fn is_typed_fact(field: &str) -> bool {
    field.starts_with(WorkflowField::VALUE)
        || field == WorkflowField::BRANCH
        || ChangeField::ALL.map(ChangeField::name).contains(&field)
}
