//! The parts of a review, in a form that a terminal, Markdown and the page can all draw.

use std::rc::Rc;

use fanout_matrix::{Column, Job, JobIndex, Plan, Tally};
use fanout_syntax::{Order, counted, thousands};

/// How many values of one kind a description names before it counts the rest.
const NAMED_VALUES: usize = 3;

/// Rows of a section, and details of a row, that are shown before the rest is asked for.
const ROWS_SHOWN: usize = 8;
const DETAILS_SHOWN: usize = 3;

#[derive(Clone, Default)]
pub struct ReviewSection {
    /// Stable: `pull-request`, `project-map`, `workflows`, `lost`, `nowhere`, `untested`, `legs`, `findings`, `times` or `run`.
    pub id: &'static str,
    pub title: String,
    /// The section in a sentence.
    pub summary: String,
    pub rows: Vec<ReviewRow>,
    /// YAML to copy, under the rows.
    pub snippet: Option<String>,
}

#[derive(Clone, Default)]
pub struct ReviewRow {
    /// The project, workflow or place that it is about.
    pub label: String,
    pub text: String,
    /// Short lines under it, the weightiest first.
    pub details: Vec<String>,
    /// The jobs that it speaks of, to list on request.
    pub jobs: Vec<JobSet>,
}

/// What the change does to a set of jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobSign {
    Runs,
    Added,
    Removed,
    /// Only their image or their runner differs.
    Changed,
}

/// Some jobs of one plan.
#[derive(Clone)]
pub struct JobSet {
    pub sign: JobSign,
    pub plan: Rc<Plan>,
    pub indices: Vec<JobIndex>,
}

impl JobSign {
    pub fn mark(self) -> char {
        match self {
            Self::Runs => ' ',
            Self::Added => '+',
            Self::Removed => '-',
            Self::Changed => '~',
        }
    }
}

impl JobSet {
    pub(crate) fn new(
        sign: JobSign,
        plan: &Rc<Plan>,
        indices: impl IntoIterator<Item = JobIndex>,
    ) -> Self {
        Self {
            sign,
            plan: plan.clone(),
            indices: indices.into_iter().collect(),
        }
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> + Clone {
        self.indices.iter().map(|&index| self.plan.job(index))
    }

    /// `+ CUB nvcc GCC: [CTK13.3 GCC15 C++20] Build(amd64)`, for each job.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let line = |job: Job| format!("{} {}: {}", self.sign.mark(), job.group().name, job.name());
        self.jobs().map(line)
    }
}

impl ReviewSection {
    /// The rows that keep a usual review within a screen, and a line for those left out.
    pub fn first_rows(&self) -> (&[ReviewRow], Option<String>) {
        first(&self.rows, ROWS_SHOWN)
    }
}

impl ReviewRow {
    pub fn first_details(&self) -> (&[String], Option<String>) {
        first(&self.details, DETAILS_SHOWN)
    }

    /// Those worth an override: the added ones, or without any, all that the head has.
    pub fn jobs_to_try(&self) -> impl Iterator<Item = Job<'_>> {
        let has_added = self.jobs.iter().any(|set| set.sign == JobSign::Added);
        let is_wanted = move |set: &&JobSet| match set.sign {
            JobSign::Added => true,
            JobSign::Removed => false,
            JobSign::Runs | JobSign::Changed => !has_added,
        };
        self.jobs.iter().filter(is_wanted).flat_map(JobSet::jobs)
    }

    pub fn job_count(&self) -> usize {
        self.jobs.iter().map(|set| set.indices.len()).sum()
    }
}

/// A line that counts the rest is no shorter than one more item.
fn first<T>(items: &[T], shown: usize) -> (&[T], Option<String>) {
    match items.len().saturating_sub(shown) {
        0 | 1 => (items, None),
        rest => (
            &items[..shown],
            Some(format!("and {} more", thousands(rest))),
        ),
    }
}

pub(super) fn all_jobs(sets: &[JobSet]) -> impl Iterator<Item = Job<'_>> + Clone {
    sets.iter().flat_map(JobSet::jobs)
}

/// A row for each project, the largest first, labelled with the project's key and with no text yet.
pub(super) fn rows_by_project(sets: &[JobSet]) -> Vec<ReviewRow> {
    let (mut projects, mut rows) = (Tally::default(), Vec::<ReviewRow>::new());
    for set in sets {
        for job in set.jobs() {
            let place = projects.place(|out| out.push_str(&job.project().key));
            rows.resize_with(projects.texts.len(), ReviewRow::default);
            match rows[place]
                .jobs
                .last_mut()
                .filter(|last| Rc::ptr_eq(&last.plan, &set.plan))
            {
                Some(last) => last.indices.push(job.index),
                None => rows[place]
                    .jobs
                    .push(JobSet::new(set.sign, &set.plan, [job.index])),
            }
        }
    }
    rows.iter_mut()
        .zip(projects.texts)
        .for_each(|(row, key)| row.label = key);
    rows.order_by_key(|row| std::cmp::Reverse(row.job_count()));
    rows
}

/// `12 jobs: build, test; CTK 12.0; GCC7, GCC8`: what some jobs of one project are.
pub(super) fn describe(sets: &[JobSet]) -> String {
    let values = |column: Column| {
        let mut tally = Tally::default();
        all_jobs(sets).for_each(|job| _ = tally.place(|out| column.write(&job, out)));
        let mut texts = tally.into_sorted();
        texts.retain(|text| !text.is_empty());
        texts
    };
    let facets = [
        (Column::Job, "", "job type"),
        (Column::Toolkit, "CTK ", "toolkit"),
        (Column::Host, "", "compiler"),
        (Column::Gpu, "on ", "GPU"),
    ];
    let phrases = facets
        .into_iter()
        .filter_map(|(column, lead, noun)| match values(column) {
            none if none.is_empty() => None,
            few if few.len() <= NAMED_VALUES => Some(format!("{lead}{}", few.join(", "))),
            many => Some(counted(many.len(), noun)),
        });
    let jobs = counted(all_jobs(sets).count(), "job");
    format!("{jobs}: {}", phrases.collect::<Vec<_>>().join("; "))
}
