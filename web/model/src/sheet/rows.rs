//! The rows of the table: headings, and the jobs of the sections that are unfolded.

use super::sections::MANY_JOBS;
use super::{ColumnStyle, JobSection, JobSheet, SheetColumn, SheetQuery};

/// How many jobs are looked at for each column's longest text.
const SAMPLED_JOBS: usize = 100;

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
    /// The places in [`JobSheet::columns`] of those that have something to show, each with a long
    /// text of its own, by which it can keep its width while the table scrolls.
    pub columns: Vec<(usize, String)>,
    /// The long texts come from a sample of the jobs, so a row may have a longer one.
    pub is_sampled: bool,
    pub has_usual_defaults: bool,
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
        let jobs: Vec<_> = rows.iter().filter_map(|row| row.job()).collect();
        let step = jobs.len().div_ceil(SAMPLED_JOBS).max(1);
        let (mut columns, mut has_usual_defaults) = (Vec::new(), false);
        for (place, column) in self.columns.iter().enumerate() {
            // A heading already names the project. Other columns stay, since context rows differ in them.
            let is_heading = column.name == self.overview
                && column.style != ColumnStyle::Name
                && grouping.is_some_and(|grouping| grouping.name == column.name);
            if is_heading || column.style == ColumnStyle::Hidden {
                continue;
            }
            let mut cells = jobs.iter().map(|&job| column.cell(job));
            let Some(mut longest) = cells.find(|cell| !cell.text.is_empty()) else {
                continue;
            };
            has_usual_defaults |= longest.is_usual_default;
            for cell in jobs.iter().step_by(step).map(|&job| column.cell(job)) {
                has_usual_defaults |= cell.is_usual_default;
                if cell.text.len() > longest.text.len() {
                    longest = cell;
                }
            }
            columns.push((place, longest.text));
        }
        SheetRows {
            rows,
            columns,
            is_sampled: step > 1,
            has_usual_defaults,
        }
    }
}
