use std::path::{Path, PathBuf};

use fanout_core::report::{CheckReport, DiagnosticReport};
use fanout_engine::matrix::{Analysis, ENTRY_ID, MATRIX_ID, is_routine, repair};
use fanout_engine::syntax::{Diagnostic, Severity, counted, listed};

use crate::{Outcome, diagnostics, files, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Matrix files, or entries copied from one; - is standard input
    #[arg(required_unless_present = "entry", value_name = "MATRIX")]
    matrices: Vec<PathBuf>,
    /// Entries to check as the override of each matrix, or of the built-in sample
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    entry: Option<String>,
    /// Apply the safe fixes: to a file in place; for standard input or --entry, print the result
    #[arg(long)]
    fix: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Also show the notes on workflows other than `override`
    #[arg(long)]
    notes: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args) -> Outcome {
    let prints_fixed_text = args.fix
        && (args.entry.is_some() || args.matrices.iter().any(|path| files::is_stdin(path)));
    if prints_fixed_text && (args.format != Format::Text || args.matrices.len() > 1) {
        return Err("--fix prints the mended text of standard input or --entry, so give one input and no --format.".into());
    }
    let paths: Vec<_> = if args.matrices.is_empty() {
        vec![None]
    } else {
        args.matrices
            .iter()
            .map(|path| Some(path.as_path()))
            .collect()
    };
    let analyses = paths
        .into_iter()
        .map(|path| analyse(args, path))
        .collect::<Result<Vec<_>, _>>()?;
    let shown = |analysis| shown(args, analysis);
    match args.format {
        Format::Json => terminal::print_json(&CheckReport::new(&analyses))?,
        Format::Github => {
            let reports = analyses
                .iter()
                .flat_map(|analysis| DiagnosticReport::all(&analysis.workspace, &shown(analysis)));
            terminal::print_lines(reports.map(|report| diagnostics::github_annotation(&report)))?;
        }
        Format::Text => {
            for analysis in &analyses {
                diagnostics::show(&analysis.workspace, &shown(analysis));
                terminal::message(&tally(analysis, shown(analysis).len()));
            }
        }
    }
    let fails = |diagnostic: &Diagnostic| {
        diagnostic.is_error() || (args.deny_warnings && diagnostic.severity() == Severity::Warning)
    };
    Ok(!analyses
        .iter()
        .flat_map(|analysis| &analysis.diagnostics)
        .any(fails))
}

fn shown(args: &Args, analysis: &Analysis) -> Vec<Diagnostic> {
    analysis
        .diagnostics
        .iter()
        .filter(|diagnostic| args.notes || !is_routine(&analysis.workspace, diagnostic))
        .cloned()
        .collect()
}

fn analyse(args: &Args, path: Option<&Path>) -> Result<Analysis, String> {
    let workspace = plan_args::open(path, args.entry.as_deref())?;
    if !args.fix {
        return Ok(Analysis::new(&workspace));
    }
    let id = if args.entry.is_some() {
        ENTRY_ID
    } else {
        MATRIX_ID
    };
    let (analysis, applied) = repair(&workspace, id);
    let mended = analysis.workspace.source(id);
    match path.filter(|path| id == MATRIX_ID && !files::is_stdin(path)) {
        Some(path) if applied > 0 => {
            files::write_atomically(path, |file| file.write_all(mended.text.as_bytes()))?
        }
        Some(_) => {}
        None => terminal::print(
            &[
                mended.text.as_str(),
                if id == ENTRY_ID && !mended.text.ends_with('\n') {
                    "\n"
                } else {
                    ""
                },
            ]
            .concat(),
        )?,
    }
    terminal::message(&format!(
        "{}: fixed {}.",
        mended.name,
        counted(applied, "problem")
    ));
    Ok(analysis)
}

fn tally(analysis: &Analysis, shown: usize) -> String {
    let all = &analysis.diagnostics;
    let count = |severity: Severity| match all
        .iter()
        .filter(|diagnostic| diagnostic.severity() == severity)
        .count()
    {
        0 => format!("no {}s", severity.name()),
        count => counted(count, severity.name()),
    };
    let names = listed(
        analysis.workspace.inputs().map(|input| &input.source.name),
        "with",
    );
    let mut line = format!(
        "{names}: {}, {}.",
        count(Severity::Error),
        count(Severity::Warning)
    );
    match all
        .iter()
        .filter(|diagnostic| diagnostic.fix.as_ref().is_some_and(|fix| fix.safe))
        .count()
    {
        0 => {}
        safe => line += &format!(" --fix mends {safe}."),
    }
    if all.len() > shown {
        line += &format!(
            " --notes shows {}.",
            counted(all.len() - shown, "routine note")
        );
    }
    line
}
