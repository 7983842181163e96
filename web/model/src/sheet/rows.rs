//! The rows of the table: headings, and the jobs of the sections that are unfolded.

use super::sections::MANY_JOBS;
use super::{ColumnStyle, JobSection, JobSheet, SheetColumn, SheetQuery};

/// How many rows stand for a long table.
const SAMPLED_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetRow {
    Heading {
        section: usize,
        is_open: bool,
    },
    Job(usize),
    /// A job that is shown only because it is the parent of the next.
    Context(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetRows {
    pub rows: Vec<SheetRow>,
    /// The places in [`JobSheet::columns`] of those that have something to show.
    pub columns: Vec<usize>,
    pub has_usual_defaults: bool,
}

impl SheetRows {
    /// Jobs from all through the table, by which a column can take its width before they scroll by.
    pub fn sample(&self) -> impl Iterator<Item = usize> {
        let step = self.rows.len().div_ceil(SAMPLED_ROWS).max(1);
        self.rows.iter().step_by(step).filter_map(|row| row.job())
    }

    /// Whether [`Self::sample`] leaves some jobs out.
    pub fn is_long(&self) -> bool {
        self.rows.len() > SAMPLED_ROWS
    }
}

impl SheetRow {
    pub fn job(self) -> Option<usize> {
        match self {
            Self::Heading { .. } => None,
            Self::Job(job) | Self::Context(job) => Some(job),
        }
    }
}

impl JobSheet {
    /// `is_open` says whether the reader wants a section unfolded. Where it does not say, sections
    /// are folded if together they hold many jobs.
    pub fn rows(
        &self,
        query: &SheetQuery,
        sections: &[JobSection],
        is_open: impl Fn(&JobSection) -> Option<bool>,
    ) -> SheetRows {
        let grouping = self.grouping(query);
        let total: usize = sections.iter().map(|section| section.jobs.len()).sum();
        let usually_open = total <= MANY_JOBS || sections.len() == 1;
        let mut rows = Vec::new();
        for (place, section) in sections.iter().enumerate() {
            let is_open = grouping.is_none() || is_open(section).unwrap_or(usually_open);
            rows.extend(grouping.map(|_| SheetRow::Heading {
                section: place,
                is_open,
            }));
            if is_open {
                self.push_jobs(&section.jobs, &mut rows);
            }
        }
        self.with_columns(rows, grouping)
    }

    /// A parent appears, as context, above each run of its children that the order sets apart from it.
    fn push_jobs(&self, jobs: &[usize], rows: &mut Vec<SheetRow>) {
        let mut above = None;
        for &job in jobs {
            let parent = self.source.parent(job);
            rows.extend(parent.filter(|_| parent != above).map(SheetRow::Context));
            above = parent.or(Some(job));
            rows.push(SheetRow::Job(job));
        }
    }

    fn with_columns(&self, rows: Vec<SheetRow>, grouping: Option<&SheetColumn>) -> SheetRows {
        let mut table = SheetRows {
            rows,
            ..SheetRows::default()
        };
        for (place, column) in self.columns.iter().enumerate() {
            // A heading already names the project. Other columns stay, since context rows differ in them.
            let is_heading = column.name == self.overview
                && column.style != ColumnStyle::Name
                && grouping.is_some_and(|grouping| grouping.name == column.name);
            if is_heading || column.style == ColumnStyle::Hidden {
                continue;
            }
            let mut jobs = table.rows.iter().filter_map(|row| row.job());
            if jobs.any(|job| !column.cell(job).text.is_empty()) {
                table.columns.push(place);
            }
        }
        let is_usual = |job, place: usize| self.columns[place].cell(job).is_usual_default;
        let has_usual = |job| table.columns.iter().any(|&place| is_usual(job, place));
        let has_usual_defaults = table.sample().any(has_usual);
        SheetRows {
            has_usual_defaults,
            ..table
        }
    }
}
