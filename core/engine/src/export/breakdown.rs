//! Jobs counted by project or by other columns, where the whole list is too long to read.

use fanout_matrix::{Column, JobListing, Summary};
use fanout_syntax::{Order, VERSION, Verdict, natural_key};
use rustc_hash::FxHashMap;

use super::markdown::markdown_rows;
use super::tables::{csv_table, markdown_heading};

fanout_syntax::reports! {
    /// The jobs that share a value in each of the columns.
    pub struct BreakdownRow {
        /// One for each name in `group_by`. It is empty where the jobs have no such value.
        pub values: Vec<String>,
        pub jobs: usize,
        pub gpu_jobs: usize,
    }

    pub struct BreakdownReport {
        pub version: u32,
        /// If false, `verdict` says why, and only the jobs of the sound entries are counted.
        pub accepted: bool,
        pub verdict: Verdict,
        pub workflows: Vec<String>,
        pub blocks_merge: bool,
        pub group_by: Vec<String>,
        pub jobs: usize,
        pub gpu_jobs: usize,
        /// In natural order of their values.
        pub rows: Vec<BreakdownRow>,
    }
}

pub struct Breakdown<'a> {
    listing: &'a JobListing<'a>,
    columns: &'a [Column],
    rows: Vec<BreakdownRow>,
}

impl<'a> Breakdown<'a> {
    /// With no columns, it counts by project.
    pub fn new(listing: &'a JobListing<'a>, columns: &'a [Column]) -> Self {
        let columns: &[Column] = if columns.is_empty() {
            &[Column::Project]
        } else {
            columns
        };
        let mut counts = FxHashMap::<Vec<String>, (usize, usize)>::default();
        for job in listing.jobs() {
            let values = columns.iter().map(|column| column.text(&job)).collect();
            let (jobs, gpu_jobs) = counts.entry(values).or_default();
            *jobs += 1;
            *gpu_jobs += usize::from(job.job_type().on_gpu);
        }
        let mut rows: Vec<_> = counts
            .into_iter()
            .map(|(values, (jobs, gpu_jobs))| BreakdownRow {
                values,
                jobs,
                gpu_jobs,
            })
            .collect();
        rows.order_by_key(|row| {
            let keys: Vec<_> = row.values.iter().map(|value| natural_key(value)).collect();
            (keys, row.values.clone())
        });
        Self {
            listing,
            columns,
            rows,
        }
    }

    /// The headings and then the rows, for people to read.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let titles = self.columns.iter().map(|column| column.title());
        let headings = titles
            .chain(["Jobs", "On GPUs"])
            .map(String::from)
            .collect();
        let rows = self.rows.iter().map(|row| {
            let values = self.columns.iter().zip(&row.values);
            let labels = values.map(|(column, value)| column.label(value).to_owned());
            labels.chain(row.counts()).collect()
        });
        [headings].into_iter().chain(rows).collect()
    }

    pub fn markdown(&self) -> String {
        let cells = self.cells();
        markdown_heading(self.listing) + &markdown_rows(&cells[0], &cells[1..])
    }

    pub fn csv(&self) -> String {
        let names = self.columns.iter().map(|column| column.name());
        let rows = self
            .rows
            .iter()
            .map(|row| row.values.iter().cloned().chain(row.counts()).collect());
        csv_table(self.listing.plan, names.chain(["jobs", "gpu_jobs"]), rows)
    }

    pub fn report(self) -> BreakdownReport {
        let plan = self.listing.plan;
        BreakdownReport {
            version: VERSION,
            accepted: plan.is_accepted(),
            verdict: plan.verdict(),
            workflows: plan.workflows.iter().map(|name| name.to_string()).collect(),
            blocks_merge: Summary::of(plan).blocks_merge,
            group_by: self
                .columns
                .iter()
                .map(|column| column.name().into())
                .collect(),
            jobs: self.listing.indices.len(),
            gpu_jobs: self.listing.gpu_jobs(),
            rows: self.rows,
        }
    }
}

impl BreakdownRow {
    fn counts(&self) -> [String; 2] {
        [self.jobs, self.gpu_jobs].map(|count| count.to_string())
    }
}
