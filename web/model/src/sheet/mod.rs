//! Jobs in a form that no file format owns. The table, the graph and the details draw from this alone.
//!
//! A job is a number below [`JobSheet::count`], and nothing is formatted until it is asked for.

mod column;
mod details;
mod export;
mod graph;
mod plan;
mod plan_details;
mod rows;
mod run;
mod sections;

pub use column::{ColumnStyle, SheetCell, SheetColumn};
pub use details::{DetailPart, DetailSection, JobDetails};
pub use graph::{Connector, GraphPlace, GraphRow};
pub use plan::locate;
pub use rows::{SheetRow, SheetRows};
pub use sections::{JobSection, SheetQuery, UNGROUPED};

use fanout_syntax::{Span, thousands};

/// What a file format tells about its jobs.
pub trait JobSource {
    fn count(&self) -> usize;

    /// Names the job in links, so it outlives edits to other jobs.
    fn key(&self, job: usize) -> u64;

    /// As CI names it.
    fn name(&self, job: usize) -> String;

    fn card(&self, job: usize) -> JobCard;

    fn details(&self, job: usize) -> JobDetails;

    /// A place in a text, for a link to it: "matrix:12".
    fn locate(&self, span: Span) -> String;

    /// A title and advice, for when there are no jobs.
    fn why_empty(&self) -> (String, String);

    /// The job that the table indents this one under.
    fn parent(&self, _job: usize) -> Option<usize> {
        None
    }

    /// The jobs that it waits for. The graph draws a line from one that has a lower number.
    fn needs(&self, job: usize) -> Vec<usize> {
        self.parent(job).into_iter().collect()
    }

    /// The heading that the graph draws it under, if any. Jobs that share one are neighbours.
    fn graph_heading(&self, _job: usize) -> &str {
        ""
    }

    /// False for a job that the graph leaves to another, which stands for both.
    fn is_in_graph(&self, _job: usize) -> bool {
        true
    }

    fn is_on_gpu(&self, _job: usize) -> bool {
        false
    }

    /// The jobs that a filter lets through, in order. With None, its words are looked for in the cells.
    fn matching(&self, _filter: &str) -> Option<Vec<usize>> {
        None
    }
}

/// A job as the graph shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JobCard {
    pub title: String,
    pub caption: String,
    pub gpu: Option<String>,
    /// Whether the branch requires its check.
    pub is_required: bool,
}

/// How a job stands, such as "failed" or "skipped".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobStatus {
    pub label: &'static str,
    /// The label for several jobs, if it differs.
    pub plural: Option<&'static str>,
    pub tone: StatusTone,
}

impl JobStatus {
    /// Such as "3 failed".
    pub fn counted(self, count: usize) -> String {
        let plural = self.plural.filter(|_| count != 1);
        format!("{} {}", thousands(count), plural.unwrap_or(self.label))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusTone {
    Good,
    Bad,
    Doubtful,
    Neutral,
}

type PerJob<T> = Box<dyn Fn(usize) -> T>;

pub struct JobSheet {
    pub source: Box<dyn JobSource>,
    pub columns: Vec<SheetColumn>,
    /// The column by which many jobs are grouped unless another is asked for.
    pub overview: &'static str,
    /// A filter that shows what one can type.
    pub filter_example: &'static str,
    /// How many of the columns came with the source, which filters on them itself.
    own_columns: usize,
    status: Option<std::rc::Rc<dyn Fn(usize) -> JobStatus>>,
    added_details: Vec<PerJob<Option<DetailSection>>>,
}

impl JobSheet {
    pub fn new(source: impl JobSource + 'static, columns: Vec<SheetColumn>) -> Self {
        Self {
            source: Box::new(source),
            own_columns: columns.len(),
            columns,
            overview: "",
            filter_example: "",
            status: None,
            added_details: Vec::new(),
        }
    }

    /// Adds a last column, such as each job's time.
    pub fn with_column(mut self, column: SheetColumn) -> Self {
        self.columns.push(column);
        self
    }

    /// Gives each job a status: a column named `state`, a count in each heading, and a mark in the graph.
    pub fn with_status(mut self, status: impl Fn(usize) -> JobStatus + 'static) -> Self {
        let status = std::rc::Rc::new(status);
        self.status = Some(status.clone());
        let cell = move |job| status(job).label.to_owned().into();
        self.with_column(SheetColumn::new(
            "state",
            "State",
            ColumnStyle::Status,
            cell,
        ))
    }

    /// Adds a section, ahead of the source's own, to the details of the jobs that it gives one for.
    pub fn with_details(
        mut self,
        section: impl Fn(usize) -> Option<DetailSection> + 'static,
    ) -> Self {
        self.added_details.push(Box::new(section));
        self
    }

    pub fn count(&self) -> usize {
        self.source.count()
    }

    pub fn status(&self, job: usize) -> Option<JobStatus> {
        self.status.as_ref().map(|status| status(job))
    }

    pub fn column(&self, name: &str) -> Option<&SheetColumn> {
        self.columns.iter().find(|column| column.name == name)
    }

    pub fn details(&self, job: usize) -> JobDetails {
        let mut details = self.source.details(job);
        let added = self.added_details.iter().filter_map(|section| section(job));
        details.reasons.splice(0..0, added);
        details
    }

    /// The job's key, as a link holds it.
    pub fn link_key(&self, job: usize) -> String {
        format!("{:x}", self.source.key(job))
    }

    pub fn job_with_link_key(&self, key: &str) -> Option<usize> {
        let wanted = u64::from_str_radix(key, 16).ok()?;
        (0..self.count()).find(|&job| self.source.key(job) == wanted)
    }
}
