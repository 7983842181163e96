use std::path::{Path, PathBuf};

use fanout_engine::{
    Change, KnownPath, OverrideChoice, OverrideRefusal, Repository, rewrite_override,
};
use fanout_matrix::{OVERRIDE, Selection};
use fanout_syntax::counted;

use super::results;
use crate::checkout::{BaseArgs, Checkout};
use crate::terminal::{self, Format};
use crate::times::TimesArgs;
use crate::{CommandResult, diagnostics, evidence, files, matrix_args, plan_args};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("jobs").required(true).multiple(true))]
pub struct Args {
    /// A ci/matrix.yaml [default: the checkout's]
    matrix: Option<PathBuf>,
    /// The jobs that the change adds; without --workflows, less those that `pull_request` runs
    #[arg(long, group = "jobs")]
    changed: bool,
    /// A few of the jobs that the change would run: each job type, compiler family, standard and major toolkit
    #[arg(long, group = "jobs", conflicts_with_all = ["changed", "failed", "clear"])]
    smoke: bool,
    #[command(flatten)]
    base: BaseArgs,
    #[command(flatten)]
    times: TimesArgs,
    /// The jobs that failed in this run; `fanout results` says how to collect it
    #[arg(long, group = "jobs", num_args = 1.., value_name = "EVIDENCE", conflicts_with_all = ["changed", "base", "clear"])]
    failed: Vec<PathBuf>,
    /// The jobs that match, as for `fanout expand`: "cub msvc std:20"
    #[arg(
        long = "where",
        group = "jobs",
        value_name = "FILTER",
        allow_hyphen_values = true
    )]
    filter: Option<String>,
    /// The workflows to take jobs from [default: pull_request; with --changed, all that run jobs; with --failed, the run's]
    #[arg(long, num_args = 1.., value_name = "NAME")]
    workflows: Vec<String>,
    /// Put the entries under `override:` in the file, in place of those that are there
    #[arg(long)]
    write: bool,
    /// Empty `override:` in the file
    #[arg(long, group = "jobs", conflicts_with_all = ["changed", "filter", "workflows", "write", "base", "format"])]
    clear: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> CommandResult {
    if args.base.base.is_some() && !args.changed && !args.smoke {
        return Err("--base has no effect without --changed or --smoke. Add one to take the jobs from the change.".into());
    }
    if !args.times.times.is_empty() && !args.smoke {
        return Err(
            "--times has no effect without --smoke, which uses them to prefer quick jobs.".into(),
        );
    }
    let path = args
        .matrix
        .clone()
        .map_or_else(matrix_args::checkout_matrix, Ok)?;
    if (args.write || args.clear) && files::is_stdin(&path) {
        return Err("standard input cannot be written to. Name the matrix file.".into());
    }
    let mut head = plan_args::open(Some(&path), None)?;
    if args.clear {
        let errors = head.workspace().errors();
        diagnostics::show(head.workspace(), &errors);
        return if errors.is_empty() {
            write(&head, &path, &[]).map(|()| true)
        } else {
            Ok(false)
        };
    }
    let mut change = Change::default();
    if args.changed || args.smoke {
        let checkout = Checkout::above(&path, KnownPath::MATRIX)
            .map_or_else(Checkout::find_or_repository, Ok)?;
        let whole;
        (whole, change) = checkout.change(&args.base, &args.times.times, |_| ())?;
        let base = (change.base_note.as_ref())
            .ok_or("without a base, there is no change to take jobs from.")?;
        terminal::message(base);
        head = head.with(
            KnownPath::PROJECT_MAP,
            whole.text(KnownPath::PROJECT_MAP).cloned(),
        );
    }
    let timings = args.times.read(&head, None)?;
    let selection = Selection {
        workflows: args.workflows.clone(),
        ..Selection::default()
    };
    let run = (!args.failed.is_empty())
        .then(|| evidence::lay(&args.failed, args.matrix.as_deref(), selection))
        .transpose()?;
    let choice = OverrideChoice {
        failed: run.as_ref(),
        changed: args.changed,
        smoke: args.smoke,
        change: Some(&change),
        timings: timings.as_deref(),
        filter: args.filter.as_deref(),
        workflows: &args.workflows,
    };
    let report = match head.override_for(choice) {
        Ok(report) => report,
        Err(OverrideRefusal::Choice(problem)) => return Err(problem),
        Err(OverrideRefusal::Unaccepted(plan)) => {
            diagnostics::show(&plan.workspace, &plan.errors);
            return Ok(false);
        }
    };
    if matches!(args.format, Format::Text) {
        for failure in &report.failures {
            results::failure(failure)
                .iter()
                .for_each(|line| terminal::message(line));
        }
    }
    match args.format {
        Format::Json => terminal::print_json(&report),
        Format::Text => terminal::print(&report.items()),
    }?;
    terminal::message(&format!("{}: {}", files::name_of(&path), report.summary));
    (report.left_out.iter()).for_each(|sentence| terminal::message(&format!("  {sentence}")));
    let remarks = [
        ("also runs", &report.extra),
        ("cannot run", &report.missing),
    ];
    for (what, jobs) in remarks {
        jobs.iter()
            .for_each(|job| terminal::message(&format!("  {what} {job}")));
    }
    for warning in &report.warnings {
        terminal::message(&format!("warning: {warning}"));
    }
    if args.write && !report.entries.is_empty() {
        write(&head, &path, &report.entries)?;
    }
    Ok(report.warnings.is_empty())
}

/// The entries that go are printed, so that no text is lost unseen.
fn write(head: &Repository, path: &Path, entries: &[String]) -> Result<(), String> {
    let (name, workspace) = (files::name_of(path), head.workspace());
    let before = head
        .text(KnownPath::MATRIX)
        .map_or("", |text| &text.content);
    let after = rewrite_override(&name, before, entries)?;
    if after == before {
        let state = if entries.is_empty() {
            "is already empty"
        } else {
            "already holds these entries"
        };
        terminal::message(&format!("{name}: `override` {state}."));
        return Ok(());
    }
    files::write_atomically(path, |file| file.write_all(after.as_bytes()))?;
    let old = workspace
        .workflow(OVERRIDE)
        .filter(|workflow| !workflow.is_empty());
    for entry in old.iter().flat_map(|workflow| workflow.node.items()) {
        let leads = ["  removed - "].into_iter().chain(std::iter::repeat("  "));
        for (line, lead) in workspace.slice(entry.span).lines().zip(leads) {
            terminal::message(&format!("{lead}{line}"));
        }
    }
    terminal::message(&match entries.len() {
        0 => format!("{name}: emptied `override`."),
        count => format!(
            "{name}: wrote {} under `override`, which blocks the merge until `fanout override --clear`.",
            counted(count, "entry")
        ),
    });
    Ok(())
}
