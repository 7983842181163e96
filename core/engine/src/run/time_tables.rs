//! Hours written out, for a terminal or for Markdown.

use fanout_matrix::{Job, JobListing};
use fanout_syntax::{listed, thousands};

use super::hours::{NamedTotal, hours};
use super::plan_times::PlanTimes;
use super::plan_times::TimesReport;
use super::time_diff::{NamedChange, TimesDiff};
use crate::export::{FIELDS, csv_table, markdown_table, markdown_text};

/// Keeps a comment under GitHub's 65,536 characters.
const MOST_LINES: usize = 50;

impl TimesReport {
    /// By entry, by project and by runner pool. The first row of each is its heading.
    pub fn tables(&self) -> Vec<Vec<[String; 6]>> {
        let row = |NamedTotal { name, total }: &NamedTotal| {
            let time = |seconds| {
                if seconds > 0 {
                    hours(seconds)
                } else {
                    String::new()
                }
            };
            let estimate = |seconds| {
                if seconds > 0 {
                    format!("~{}", hours(seconds))
                } else {
                    String::new()
                }
            };
            let on_gpus = [
                time(total.gpu_seconds),
                estimate(total.estimated_gpu_seconds),
            ];
            [
                name.clone(),
                thousands(total.jobs),
                time(total.seconds),
                estimate(total.estimated_seconds),
                on_gpus.join(" + ").trim_matches([' ', '+']).to_owned(),
                if total.unknown_jobs > 0 {
                    thousands(total.unknown_jobs)
                } else {
                    String::new()
                },
            ]
        };
        let lists = [
            ("Entry", &self.entries),
            ("Project", &self.projects),
            ("Runner pool", &self.pools),
        ];
        let tables = lists
            .into_iter()
            .filter(|(_, totals)| !totals.is_empty())
            .map(|(title, totals)| {
                let heading = [
                    title,
                    "Jobs",
                    "Measured",
                    "Estimated",
                    "Of those, on GPUs",
                    "Unknown jobs",
                ];
                [heading.map(String::from)]
                    .into_iter()
                    .chain(totals.iter().map(row))
                    .collect()
            });
        tables.collect()
    }

    /// The total and the longest chain.
    pub fn sentences(&self) -> Vec<String> {
        let chain = self
            .longest_chain
            .iter()
            .map(|chain| format!("Longest chain, {}", chain.summary));
        [self.summary.clone()].into_iter().chain(chain).collect()
    }

    pub fn markdown(&self) -> String {
        let sentences = self
            .sentences()
            .into_iter()
            .map(|sentence| format!("\n{}\n", markdown_text(&sentence)));
        let tables = self.tables().into_iter().map(|rows| {
            format!(
                "\n{}",
                markdown_table(
                    rows[0].each_ref().map(String::as_str),
                    rows[1..].iter().cloned()
                )
            )
        });
        sentences.chain(tables).collect()
    }
}

impl TimesDiff {
    /// "nightly: 28 jobs and 9.4 hours fewer".
    pub fn headline(&self) -> String {
        format!("{}: {}", listed(&self.workflows, "and"), self.total.summary)
    }

    /// A line for the longest chain, and for each entry, project and pool that changed.
    pub fn details(&self) -> Vec<String> {
        let line = |named: &NamedChange| format!("{}: {}", named.name, named.change.summary);
        let parts = self
            .entries
            .iter()
            .chain(&self.projects)
            .chain(&self.pools)
            .map(line);
        self.chain_change().into_iter().chain(parts).collect()
    }

    pub fn markdown(&self) -> String {
        let mut lines = self.details();
        if lines.len() > MOST_LINES {
            let rest = lines.split_off(MOST_LINES).len();
            lines.push(format!("and {} more", thousands(rest)));
        }
        let list: String = lines
            .iter()
            .map(|line| format!("- {}\n", markdown_text(line)))
            .collect();
        format!(
            "\n**{}.** {}\n\n{list}",
            markdown_text(&self.headline()),
            markdown_text(&self.source)
        )
    }
}

/// The jobs as CSV with two more columns, which are empty for a job of unknown time.
pub fn timed_csv(listing: &JobListing, times: &PlanTimes) -> String {
    let row = |job: Job| {
        let time = times
            .time(job.index)
            .map(|time| [time.seconds.to_string(), time.is_estimate.to_string()]);
        FIELDS
            .iter()
            .map(|(_, field)| field(&job))
            .chain(time.unwrap_or_default())
            .collect()
    };
    let headings = FIELDS
        .iter()
        .map(|(name, _)| *name)
        .chain(["seconds", "is_estimate"]);
    csv_table(listing.plan, headings, listing.jobs().map(row))
}
