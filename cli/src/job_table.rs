//! A plan as a table for people.

use fanout_matrix::{Column, Job, JobListing, Plan, SAMPLE_DATE};
use fanout_syntax::{Verdict, listed};

use crate::terminal::aligned;

pub fn table(plan: &Plan) -> Vec<String> {
    table_of(&JobListing::whole(plan))
}

/// Leaves out the columns that no job has a value in.
pub fn table_of(listing: &JobListing) -> Vec<String> {
    if listing.indices.is_empty() {
        return Vec::new();
    }
    let columns: Vec<_> = Column::TABLE
        .into_iter()
        .filter(|column| listing.jobs().any(|job| !column.text(&job).is_empty()))
        .collect();
    let cell = |job: &Job, column: Column| match column {
        Column::Job if listing.has_producer_of(job) => format!("└ {}", column.text(job)),
        _ => column.text(job),
    };
    let row = |job: Job| {
        [job.id()]
            .into_iter()
            .chain(columns.iter().map(|&column| cell(&job, column)))
            .collect()
    };
    let heading = ["Id"]
        .into_iter()
        .chain(columns.iter().map(|column| column.title()))
        .map(String::from)
        .collect();
    let mut lines = aligned(
        &[heading]
            .into_iter()
            .chain(listing.jobs().map(row))
            .collect::<Vec<_>>(),
    );
    lines.push(String::new());
    lines
}

pub fn verdict(listing: &JobListing) -> Vec<String> {
    let plan = listing.plan;
    if plan.workflows.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!(
        "{}: {}.",
        listed(&plan.workflows, "and"),
        listing.counts()
    )];
    if !plan.is_accepted() {
        let and_then = if plan.verdict() == Verdict::Rejected {
            ", and run nothing"
        } else {
            ""
        };
        let verdict = plan.verdict().on("this");
        lines.push(format!(
            "{verdict}{and_then}. Only the jobs of sound entries are counted."
        ));
    } else if plan.is_override() {
        lines.push("An override blocks the merge until it is emptied.".into());
    }
    lines.push(match plan.workspace.uses_sample() {
        true => format!(
            "Definitions: the built-in sample of {SAMPLE_DATE}. Give a matrix file to use its own."
        ),
        false => format!(
            "Definitions: {}, in the format of {}.",
            plan.workspace.base.source.name,
            plan.matrix().generation.period()
        ),
    });
    lines
}
