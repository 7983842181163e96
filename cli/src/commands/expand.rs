use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fanout_engine::{
    Breakdown, PlanTimes, plan_csv, plan_markdown, plan_report, plan_yaml, timed_csv,
};
use fanout_matrix::{Column, JobListing, OVERRIDE_FILE, Plan, WorkflowJson, ci_files, diagnose};

use crate::plan_args::PlanArgs;
use crate::times::{self, TimesArgs};
use crate::{CommandResult, diagnostics, files, job_table, terminal};

/// The names of projects are longer than other cells, and their counts must still line up.
const WIDEST_VALUE: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    /// Only the jobs that match, such as "cub test !msvc" or "sm=100 in nightly"
    #[arg(
        long = "where",
        value_name = "FILTER",
        allow_hyphen_values = true,
        conflicts_with = "out_dir"
    )]
    filter: Option<String>,
    /// Count the jobs of each project, in place of listing them
    #[arg(long)]
    summary: bool,
    /// Count the jobs by these columns, such as gpu or project,ctk
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = column_parser(), conflicts_with = "times")]
    group_by: Vec<Column>,
    #[command(flatten)]
    times: TimesArgs,
    /// Write CI's own files into this folder
    #[arg(
        long,
        visible_alias = "output-dir",
        conflicts_with = "times",
        value_name = "DIR"
    )]
    out_dir: Option<PathBuf>,
    /// What to print [default: table; with --out-dir, only a summary]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    /// Fanout's report, with SM targets and diagnostics
    Json,
    /// CI's workflow.json
    WorkflowJson,
    Csv,
    Markdown,
    Yaml,
}

fn column_parser() -> impl TypedValueParser<Value = Column> {
    PossibleValuesParser::new(Column::ALL.iter().map(|column| column.name()))
        .try_map(|name| Column::named(&name).ok_or("no such column"))
}

pub fn run(args: &Args) -> CommandResult {
    let (repository, selection) = args.plan.open("--where")?;
    if args.filter.is_some() && matches!(args.format, Some(Format::WorkflowJson)) {
        return Err(
            "workflow-json is CI's whole file, so --where cannot narrow it. Use --format json."
                .into(),
        );
    }
    let only_counts = args.summary || !args.group_by.is_empty();
    if only_counts && matches!(args.format, Some(Format::WorkflowJson | Format::Yaml)) {
        return Err("--summary and --group-by print a table, json, csv or markdown. Choose one of those with --format.".into());
    }
    let filter_text = args.filter.as_deref().unwrap_or_default();
    let filter = repository.filter(filter_text)?;
    let plan = repository.expand(&filter.selection(&selection));
    let listing = JobListing::new(&plan, &filter);
    diagnostics::show(&plan.workspace, &diagnose(&plan));
    if let Some(timings) = args.times.read(&repository, None)? {
        print_timed(
            args,
            &listing,
            &PlanTimes::new(plan.clone(), timings).only(&listing.indices),
        )?;
        return Ok(plan.is_accepted());
    }
    if let Some(folder) = &args.out_dir {
        let Some(json) = workflow_json(&plan) else {
            return Ok(false);
        };
        write_files(folder, &plan, &json)?;
    }
    match args.format {
        format if only_counts => print_counts(&listing, &args.group_by, format),
        None if args.out_dir.is_some() => terminal::print_lines(job_table::verdict(&listing)),
        None | Some(Format::Table) => terminal::print_lines(
            [job_table::table_of(&listing), job_table::verdict(&listing)].concat(),
        ),
        Some(Format::Json) => terminal::print_json(&plan_report(&listing)),
        Some(Format::WorkflowJson) => {
            let Some(json) = workflow_json(&plan) else {
                return Ok(false);
            };
            terminal::print_with(|out| json.write(out).and_then(|()| out.write_all(b"\n")))
        }
        Some(Format::Csv) => terminal::print(&plan_csv(&listing)),
        Some(Format::Markdown) => terminal::print(&plan_markdown(&listing)),
        Some(Format::Yaml) => terminal::print(&plan_yaml(&listing)),
    }?;
    let is_accepted = plan.is_accepted();
    // The process ends here, and freeing a large plan piece by piece takes measurable time.
    std::mem::forget((plan, repository));
    Ok(is_accepted)
}

fn print_counts(
    listing: &JobListing,
    columns: &[Column],
    format: Option<Format>,
) -> Result<(), String> {
    let breakdown = Breakdown::new(listing, columns);
    match format {
        Some(Format::Json) => terminal::print_json(&breakdown.report()),
        Some(Format::Csv) => terminal::print(&breakdown.csv()),
        Some(Format::Markdown) => terminal::print(&breakdown.markdown()),
        _ if listing.indices.is_empty() => terminal::print_lines(job_table::verdict(listing)),
        _ => terminal::print_blocks([
            terminal::aligned_within(&breakdown.cells(), WIDEST_VALUE),
            job_table::verdict(listing),
        ]),
    }
}

fn print_timed(args: &Args, listing: &JobListing, times: &PlanTimes) -> Result<(), String> {
    match args.format {
        None | Some(Format::Table) => {
    let jobs = (!args.summary).then(|| times::job_lines(listing, times));
    terminal::print_blocks(jobs.into_iter().chain(times::total_blocks(listing, times)))
}
Some(Format::Markdown) if args.summary => terminal::print(times.report().markdown().trim_start()),
_ if args.summary => Err("--summary with --times prints a table or markdown. For another format, leave out --summary.".into()),
        Some(Format::Json) => times::print_json(plan_report(listing), times.report()),
        Some(Format::Csv) => terminal::print(&timed_csv(listing, times)),
        Some(Format::Markdown) => {
            terminal::print(&(plan_markdown(listing) + &times.report().markdown()))
        }
        Some(Format::WorkflowJson | Format::Yaml) => {
            Err("that format has no place for --times. Use table, json, csv or markdown.".into())
        }
    }
}

/// CI writes nothing for a plan that it rejects, whose errors have been shown already.
fn workflow_json(plan: &Plan) -> Option<WorkflowJson<'_>> {
    let json = plan.is_accepted().then(|| WorkflowJson::new(plan))?;
    json.map_err(|error| diagnostics::show(&plan.workspace, [&*error]))
        .ok()
}

fn write_files(folder: &Path, plan: &Plan, json: &WorkflowJson) -> Result<(), String> {
    let written = ci_files(plan);
    let unwritable = |error| {
        format!(
            "cannot write into {}: {error}. Give --out-dir a folder that can be written to.",
            folder.display()
        )
    };
    fs::create_dir_all(folder).map_err(unwritable)?;
    // CI takes this file's presence to mean that the override is in use.
    let stale = folder.join(OVERRIDE_FILE);
    if stale.exists() && !written.iter().any(|(name, _)| *name == OVERRIDE_FILE) {
        fs::remove_file(stale).map_err(unwritable)?;
    }
    files::write_atomically(&folder.join("workflow.json"), |file| json.write(file))?;
    written.iter().try_for_each(|(name, text)| {
        files::write_atomically(&folder.join(name), |file| file.write_all(text.as_bytes()))
    })
}
