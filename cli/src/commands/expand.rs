use std::fs;

use std::path::{Path, PathBuf};

use fanout_engine::matrix::{JobListing, OVERRIDE_FILE, Plan, WorkflowJson, ci_files, diagnose};
use fanout_engine::{plan_csv, plan_markdown, plan_report, plan_yaml};

use crate::plan_args::PlanArgs;
use crate::{CommandResult, diagnostics, files, job_table, terminal};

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
    /// Write CI's own files into this folder
    #[arg(long, visible_alias = "output-dir", value_name = "DIR")]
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

pub fn run(args: &Args) -> CommandResult {
    let (engine, selection) = args.plan.open()?;
    if args.filter.is_some() && matches!(args.format, Some(Format::WorkflowJson)) {
        return Err(
            "workflow-json is CI's whole file, so --where cannot narrow it. Use --format json."
                .into(),
        );
    }
    let filter_text = args.filter.as_deref().unwrap_or_default();
    let filter = engine.filter(filter_text)?;
    let plan = engine.expand(&filter.selection(&selection));
    let listing = JobListing::new(&plan, &filter);
    diagnostics::show(&plan.workspace, &diagnose(&plan));
    if let Some(folder) = &args.out_dir {
        let Some(json) = workflow_json(&plan) else {
            return Ok(false);
        };
        write_files(folder, &plan, &json)?;
    }
    match args.format {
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
    std::mem::forget((plan, engine));
    Ok(is_accepted)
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
