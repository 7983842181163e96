//! The run that goes with an input set. The input set holds only its address, so links and drafts stay small.

use std::rc::Rc;

use fanout_engine::{DocumentKind, KnownPath, Repository, Text, WORKFLOW_FOLDER, is_matrix_run};
use fanout_gates::{GateInput, GateResult};

use super::display::MatrixResults;
use super::loading::{RunDownload, RunOrigin};
use crate::link::address::GithubFile;
use crate::session::{FileOrigin, FileSide, InputSet, Intent, Mode, OpenFile};

/// The playground's field for the run's address.
const FIELD: &str = "run";
const WORKFLOW_FIELD: &str = "workflow";

/// Cheap to clone. Start a new one for each input set.
#[derive(Clone, Default)]
pub struct RunLoader {
    pub open: Option<RunDownload>,
    /// None until jobs have come, for a run that is not of a matrix, and while the only matrix is the sample.
    pub shown: Option<Rc<MatrixResults>>,
    /// The field as it was last seen. None before the first look at the input set.
    link: Option<String>,
    /// The run and the loaded matrix from which `shown` was made.
    fitted: Option<(RunDownload, Option<Rc<str>>)>,
    /// The user gave the run here and now, and not through a link or a draft.
    pub is_asked_for: bool,
    /// The workflow that the page was last switched to for this run.
    followed: Option<String>,
}

impl Intent {
    /// Opens the run of this address, or the example. None closes it.
    pub fn run(link: Option<&str>) -> Self {
        Self::Choose(
            Mode::Playground,
            vec![(FIELD.into(), link.map(str::to_owned))],
        )
    }
}

impl RunLoader {
    /// Catches up with the input set. Once a run is fitted, the intent switches the page to the run's workflow.
    pub fn follow(&mut self, inputs: &InputSet, repository: &Repository) -> Option<Intent> {
        let (form, file) = (
            inputs.form(Mode::Playground),
            inputs.file(KnownPath::MATRIX),
        );
        let link = form.text(FIELD);
        if self.link.as_deref() != Some(link) {
            *self = Self {
                open: RunDownload::from_link(link, repository).ok(),
                is_asked_for: self.link.is_some(),
                link: Some(link.to_owned()),
                ..Self::default()
            };
        }
        let (mut open, loaded) = (self.open.clone()?, file.map(|file| file.loaded.clone()));
        let is_current = |(run, text): &(RunDownload, Option<Rc<str>>)| {
            *run == open && text.as_ref().map(Rc::as_ptr) == loaded.as_ref().map(Rc::as_ptr)
        };
        if open.is_of_workflow(repository) {
            (self.shown, self.fitted) = (None, None);
            return self.follow_workflow(&open, inputs, repository);
        }
        if self.fitted.as_ref().is_some_and(is_current) || file.is_some_and(OpenFile::is_awaited) {
            return None;
        }
        if open.origin == RunOrigin::Example {
            // It is made up to fit the matrix, so another matrix gets another example.
            open = RunDownload::from_link(link, repository).ok()?;
        }
        let origin = github_origin(inputs).map(|file| &*file.repository);
        // The run is of the matrix as it was loaded, unless the user's edits fit it better.
        let as_loaded = (repository.text(KnownPath::MATRIX).zip(file))
            .filter(|(_, file)| file.is_edited())
            .map(|(text, file)| Text {
                content: file.loaded.clone(),
                ..text.clone()
            })
            .map(|text| repository.clone().with(KnownPath::MATRIX, text));
        let matrices = as_loaded.iter().chain([repository]);
        let fits = matrices
            .filter(|matrix| open.has_jobs() && open.run.is_of_matrix(matrix))
            .filter_map(|matrix| MatrixResults::new(matrix, &open, origin).ok());
        self.shown = fits.min_by_key(|fit| fit.overlay.misfit()).map(Rc::new);
        (self.open, self.fitted) = (Some(open.clone()), Some((open, loaded)));

        let workflow = self.shown.as_ref()?.workflow().to_owned();
        let is_news = self.followed.replace(workflow.clone()).as_ref() != Some(&workflow);
        let is_due = is_news && (self.is_asked_for || form.get(WORKFLOW_FIELD).is_none());
        is_due.then(|| {
            Intent::Choose(
                Mode::Playground,
                vec![(WORKFLOW_FIELD.into(), Some(workflow))],
            )
        })
    }

    /// Shows the file of GitHub's workflow that ran, once for each commit that is loaded.
    fn follow_workflow(
        &mut self,
        open: &RunDownload,
        inputs: &InputSet,
        repository: &Repository,
    ) -> Option<Intent> {
        let path = format!("{WORKFLOW_FOLDER}{}", open.run.workflow_file(repository));
        inputs.file(&path)?;
        let loaded = inputs.loaded_commit();
        let commit = loaded.as_ref().and_then(GithubFile::commit);
        let place = format!("{path}@{}", commit.unwrap_or_default());
        let is_news = self.followed.replace(place.clone()) != Some(place);
        (is_news && self.is_asked_for && inputs.open_workflow() != Some(&*path))
            .then(|| Intent::show_file(&path))
    }

    /// Takes one run out of pasted or dropped files, for [`Self::replace`]. Several runs are left
    /// for the cut, and in the gates' own mode so is any run but a matrix's.
    pub fn take_files(
        &self,
        files: &mut Vec<OpenFile>,
        mode: Mode,
    ) -> Option<GateResult<RunDownload>> {
        let is_evidence = |file: &OpenFile| {
            is_matrix_run(&file.text)
                || DocumentKind::of("", &file.text) == Some(DocumentKind::RunData)
        };
        let given = Vec::from_iter(files.iter().filter(|file| is_evidence(file)));
        given.first()?;
        let names = Vec::from_iter(given.iter().map(|file| file.origin.label()));
        let inputs =
            (names.iter().zip(&given)).map(|(name, file)| GateInput::new(name, &file.text));
        let read = RunDownload::from_files(&Vec::from_iter(inputs), self.open.as_ref());
        let is_one_run = read
            .as_ref()
            .is_ok_and(|open| open.evidence.runs().len() == 1);
        let is_taken = given.iter().any(|file| is_matrix_run(&file.text))
            || (is_one_run && mode != Mode::Gates);
        files.retain(|file| !(is_taken && is_evidence(file)));
        is_taken.then_some(read)
    }

    /// Opens a run, or closes it. The intent puts its address in the input set.
    pub fn replace(&mut self, open: Option<RunDownload>) -> Intent {
        let link = open.as_ref().and_then(RunDownload::link);
        let intent = Intent::run(link.as_deref());
        *self = Self {
            open,
            link: Some(link.unwrap_or_default()),
            is_asked_for: true,
            ..Self::default()
        };
        intent
    }

    /// Takes GitHub's answer to a request, unless the run has moved on since it was sent.
    pub fn take_answer(&mut self, url: &str, answer: Result<&str, String>) {
        if let Some(open) = self
            .open
            .as_mut()
            .filter(|open| open.due_url().as_deref() == Some(url))
        {
            *open = open.answered(answer);
        }
    }

    /// The matrix of the run's commit, unless the input set has that commit.
    pub fn own_matrix(&self, inputs: &InputSet) -> Option<GithubFile> {
        let own = self.open.as_ref()?.matrix_file()?;
        let loaded = match inputs.file(KnownPath::MATRIX) {
            Some(_) => github_origin(inputs).cloned(),
            None => inputs.loaded_commit(),
        };
        (loaded.as_ref().and_then(GithubFile::commit) != own.commit()).then_some(own)
    }

    /// Whether to fetch that matrix unasked: the run is from GitHub, and nothing of the user's would go.
    pub fn may_fetch_matrix(&self, inputs: &InputSet) -> bool {
        let is_fetched = self
            .open
            .as_ref()
            .is_some_and(|open| matches!(open.origin, RunOrigin::Github(_)));
        let is_spare = |file: &OpenFile| {
            self.is_asked_for
                && github_origin(inputs).is_some()
                && !file.is_edited()
                && !file.is_awaited()
        };
        let mut workflows = inputs.workflow_paths().filter_map(|path| inputs.file(path));
        is_fetched
            && (self.is_asked_for || !inputs.has_repository())
            && !workflows.any(OpenFile::is_irreplaceable)
            && inputs.files(FileSide::Base).is_empty()
            && inputs.file(KnownPath::MATRIX).is_none_or(is_spare)
    }
}

fn github_origin(inputs: &InputSet) -> Option<&GithubFile> {
    match &inputs.file(KnownPath::MATRIX)?.origin {
        FileOrigin::Github(file) => Some(file),
        _ => None,
    }
}
