//! `--times`, and the hours that it adds to an answer.

use std::path::PathBuf;
use std::rc::Rc;

use fanout_engine::{PlanTimes, Repository, TimesDiff, Timings};
use fanout_matrix::JobListing;
use serde::Serialize;

use crate::gate_io::block;
use crate::{evidence, job_table, terminal};

#[derive(clap::Args)]
pub struct TimesArgs {
    /// Add hours, from the jobs of one run or the medians of several; `fanout results` says how to collect them
    #[arg(long, num_args = 1.., value_name = "EVIDENCE")]
    pub times: Vec<PathBuf>,
}

impl TimesArgs {
    pub fn read(
        &self,
        repository: &Repository,
        base: Option<&Repository>,
    ) -> Result<Option<Rc<Timings>>, String> {
        if self.times.is_empty() {
            return Ok(None);
        }
        let timings = Timings::new(repository, base, &evidence::read(&self.times)?)
            .map_err(|error| error.to_string())?;
        for warning in &timings.warnings {
            terminal::message(&format!("warning: {warning}"));
        }
        Ok(Some(Rc::new(timings)))
    }
}

/// Prints a report with one more field, `times`.
pub fn print_json(report: impl Serialize, times: impl Serialize) -> Result<(), String> {
    #[derive(Serialize)]
    struct Timed<Report, Times> {
        #[serde(flatten)]
        report: Report,
        times: Times,
    }
    terminal::print_json(&Timed { report, times })
}

/// The table of jobs, with a first column of times.
pub fn job_lines(listing: &JobListing, times: &PlanTimes) -> Vec<String> {
    let cells = listing.indices.iter().map(|&job| {
        times
            .time(job)
            .map_or("unknown".into(), |time| time.label())
    });
    let jobs = ["Time".to_owned()]
        .into_iter()
        .chain(cells)
        .zip(job_table::table_of(listing));
    terminal::aligned(&jobs.map(|(time, job)| vec![time, job]).collect::<Vec<_>>())
}

/// The totals, and then the verdict.
pub fn total_blocks(listing: &JobListing, times: &PlanTimes) -> Vec<Vec<String>> {
    let report = times.report();
    let aligned = |table: Vec<[String; 6]>| {
        terminal::aligned(&table.into_iter().map(Vec::from).collect::<Vec<_>>())
    };
    let verdict = [job_table::verdict(listing), report.sentences()].concat();
    report
        .tables()
        .into_iter()
        .map(aligned)
        .chain([verdict])
        .collect()
}

pub fn diff_blocks(diffs: &[TimesDiff]) -> Vec<Vec<String>> {
    let of_workflow = |diff: &TimesDiff| match diff.details() {
        details if details.is_empty() => vec![diff.headline()],
        details => block(&diff.headline(), details),
    };
    let source = diffs.first().map(|diff| vec![diff.source.clone()]);
    diffs.iter().map(of_workflow).chain(source).collect()
}
