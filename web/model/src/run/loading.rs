//! A run as the page holds it: pasted whole, made up, or arriving from GitHub a page at a time.

use std::rc::Rc;

use fanout_engine::{Repository, RunJobs};
use fanout_gates::{DEFAULT_REPOSITORY, Evidence, GateInput, GateResult, RunAddress};
use fanout_matrix::PULL_REQUEST;
use fanout_syntax::thousands;

use super::example::example_run;
use crate::link::address::{Address, GithubFile};

/// What a link holds in place of an address, for the made-up run.
pub const EXAMPLE_RUN: &str = "example";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunOrigin {
    Github(RunAddress),
    Files,
    Example,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct RunDownload {
    pub origin: RunOrigin,
    pub run: Rc<RunJobs>,
    /// Why the loading ended early. What had come by then is kept.
    pub interruption: Option<String>,
    pub(super) evidence: Rc<Evidence>,
    /// The page of jobs that is due, or 0 for the run itself. None when all have come.
    due_page: Option<u64>,
}

/// Two are equal when one is a clone of the other, and neither has changed since.
impl PartialEq for RunDownload {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.run, &other.run) && self.interruption == other.interruption
    }
}

impl RunDownload {
    fn new(origin: RunOrigin, evidence: Evidence, due_page: Option<u64>) -> Self {
        Self {
            origin,
            run: Rc::new(RunJobs::new(&evidence)),
            interruption: None,
            evidence: Rc::new(evidence),
            due_page,
        }
    }

    /// Opens what [`Self::link`] gave. The example is of the pull request workflow of `repository`.
    pub fn from_link(link: &str, repository: &Repository) -> Result<Self, String> {
        if link != EXAMPLE_RUN {
            let origin = RunOrigin::Github(RunAddress::parse(link)?);
            return Ok(Self::new(origin, Evidence::default(), Some(0)));
        }
        let text = example_run(&repository.plan(PULL_REQUEST));
        let evidence = Evidence::read(&[GateInput::new("the example", &text)]);
        Ok(Self::new(
            RunOrigin::Example,
            evidence.map_err(|error| error.to_string())?,
            None,
        ))
    }

    /// What the `earlier` run lacks, pages of jobs or its own description, is added to it. Any other run takes its place.
    pub fn from_files(files: &[GateInput], earlier: Option<&Self>) -> GateResult<Self> {
        let alone = Self::new(RunOrigin::Files, Evidence::read(files)?, None);
        let is_continued = |earlier: &&Self| {
            earlier.origin == RunOrigin::Files
                && (earlier.run.lacks_pages || earlier.progress().0 == 0 || alone.progress().0 == 0)
                && earlier.run.about.id == alone.run.about.id
        };
        let Some(earlier) = earlier.filter(is_continued) else {
            return Ok(alone);
        };
        let both = files
            .iter()
            .try_fold((*earlier.evidence).clone(), |evidence, &file| {
                evidence.with(file)
            })?;
        Ok(Self::new(RunOrigin::Files, both, None))
    }

    /// What a link or a draft holds. Jobs from files are in neither.
    pub fn link(&self) -> Option<String> {
        match &self.origin {
            RunOrigin::Github(address) => Some(address.to_string()),
            RunOrigin::Example => Some(EXAMPLE_RUN.into()),
            RunOrigin::Files => None,
        }
    }

    /// What to fetch next. None when all has come, and after an interruption.
    pub fn due_url(&self) -> Option<String> {
        match (
            &self.origin,
            self.due_page.filter(|_| self.interruption.is_none())?,
        ) {
            (RunOrigin::Github(address), 0) => Some(address.run_url()),
            (RunOrigin::Github(address), page) => Some(address.jobs_url(page)),
            _ => None,
        }
    }

    /// Takes the answer to [`Self::due_url`], or the reason that there was none.
    pub fn answered(&self, answer: Result<&str, String>) -> Self {
        let read = |text| {
            (*self.evidence)
                .clone()
                .with(GateInput::new("GitHub's answer", text))
        };
        match answer.and_then(|text| read(text).map_err(|error| error.to_string())) {
            Ok(evidence) => {
                let (page, (seen, all)) = (self.due_page.unwrap_or_default(), evidence.progress());
                let has_more =
                    page == 0 || (page < RunAddress::page_count(all) && seen > self.progress().0);
                Self::new(self.origin.clone(), evidence, has_more.then_some(page + 1))
            }
            Err(reason) => Self {
                interruption: Some(reason),
                ..self.clone()
            },
        }
    }

    /// Goes on from the page that did not come.
    pub fn resumed(&self) -> Self {
        Self {
            interruption: None,
            ..self.clone()
        }
    }

    /// How many jobs have come, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        self.evidence.progress()
    }

    /// "200 of 534 jobs", while some are missing.
    pub fn progress_label(&self) -> Option<String> {
        let (seen, all) = self.progress();
        let number = |count| thousands(usize::try_from(count).unwrap_or(usize::MAX));
        (seen < all).then(|| format!("{} of {} jobs", number(seen), number(all)))
    }

    /// Whether there is anything to lay over a plan yet.
    pub fn has_jobs(&self) -> bool {
        self.progress().0 > 0 || self.due_page.is_none()
    }

    pub fn title(&self) -> String {
        match (&self.origin, self.run.about.id) {
            (RunOrigin::Example, _) => "Example run".into(),
            (RunOrigin::Github(address), _) => format!("Run {}", address.id),
            (RunOrigin::Files, 0) => "Times of a run".into(),
            (RunOrigin::Files, id) => format!("Run {id}"),
        }
    }

    /// The matrix at the run's commit, once the evidence names one.
    pub fn matrix_file(&self) -> Option<GithubFile> {
        let repository = match (&self.origin, &*self.run.about.repository) {
            (RunOrigin::Github(address), _) => address.full_name(),
            (_, "") => DEFAULT_REPOSITORY.into(),
            (_, named) => named.into(),
        };
        match Address::parse(&format!("{repository}@{}", self.run.head_sha()?)) {
            Ok(Address::Github(file)) => Some(file),
            _ => None,
        }
    }
}
