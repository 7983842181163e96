use std::fs;
use std::path::{Path, PathBuf};

use fanout_core::diagnostic::Checked;
use fanout_core::export::{self, OVERRIDE_FILE};
use fanout_core::lint::diagnose;
use fanout_core::plan::Plan;
use fanout_core::report::PlanReport;

use crate::plan_args::PlanArgs;
use crate::{Outcome, diagnostics, files, job_table, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    /// Write CI's own files into this folder
    #[arg(long, value_name = "DIR")]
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

pub fn run(args: &Args) -> Outcome {
    let (workspace, selection) = args.plan.open()?;
    let plan = workspace.plan(&selection);
    diagnostics::show(&workspace, &diagnose(&plan));
    if let Some(folder) = &args.out_dir {
        let Some(files) = as_ci_writes(&plan, export::ci_files) else {
            return Ok(false);
        };
        write_files(folder, &files)?;
    }
    match args.format {
        None if args.out_dir.is_some() => terminal::print_lines(job_table::verdict(&plan)),
        None | Some(Format::Table) => {
            terminal::print_lines([job_table::table(&plan), job_table::verdict(&plan)].concat())
        }
        Some(Format::Json) => terminal::print_json(&PlanReport::new(&plan)),
        Some(Format::WorkflowJson) => {
            let Some(json) = as_ci_writes(&plan, export::workflow_json) else {
                return Ok(false);
            };
            terminal::print(&json).and_then(|()| terminal::print("\n"))
        }
        Some(Format::Csv) => terminal::print(&export::csv(&plan)),
        Some(Format::Markdown) => terminal::print(&export::markdown(&plan)),
        Some(Format::Yaml) => terminal::print(&export::yaml(&plan)),
    }?;
    let is_accepted = plan.is_accepted();
    // The process ends here, and freeing a large plan piece by piece takes measurable time.
    std::mem::forget((plan, workspace));
    Ok(is_accepted)
}

/// CI writes nothing for a plan that it rejects, whose errors have been shown already.
fn as_ci_writes<T>(plan: &Plan, export: fn(&Plan) -> Checked<T>) -> Option<T> {
    plan.is_accepted()
        .then(|| export(plan))?
        .map_err(|error| diagnostics::show(&plan.workspace, [&*error]))
        .ok()
}

fn write_files(folder: &Path, written: &[(&str, String)]) -> Result<(), String> {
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
    written
        .iter()
        .try_for_each(|(name, text)| files::write_atomically(&folder.join(name), text))
}
