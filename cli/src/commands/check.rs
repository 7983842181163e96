use std::path::{Path, PathBuf};
use std::rc::Rc;

use fanout_engine::syntax::{Diagnostic, Severity, counted, listed};
use fanout_engine::{Checks, KnownPath, check_report, diagnostic_reports};

use crate::{CommandResult, diagnostics, files, plan_args, terminal};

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

pub fn run(args: &Args) -> CommandResult {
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
    let checked = paths
        .into_iter()
        .map(|path| check(args, path))
        .collect::<Result<Vec<_>, _>>()?;
    match args.format {
        Format::Json => {
            terminal::print_json(&check_report(checked.iter().map(|checks| &checks.analysis)))?
        }
        Format::Github => {
            let reports = checked.iter().flat_map(|checks| {
                diagnostic_reports(&checks.analysis.workspace, shown(args, checks))
            });
            terminal::print_lines(reports.map(|report| diagnostics::github_annotation(&report)))?;
        }
        Format::Text => {
            for checks in &checked {
                diagnostics::show(&checks.analysis.workspace, shown(args, checks));
                terminal::message(&tally(checks, shown(args, checks).len()));
            }
        }
    }
    let fails = |checks: &Rc<Checks>| {
        checks.count(Severity::Error) > 0
            || (args.deny_warnings && checks.count(Severity::Warning) > 0)
    };
    Ok(!checked.iter().any(fails))
}

fn shown<'a>(args: &Args, checks: &'a Checks) -> &'a [Diagnostic] {
    match args.notes {
        true => &checks.analysis.diagnostics,
        false => &checks.notable,
    }
}

fn check(args: &Args, path: Option<&Path>) -> Result<Rc<Checks>, String> {
    let mut engine = plan_args::open(path, args.entry.as_deref())?;
    let applied = if args.fix { engine.fix() } else { 0 };
    let target = engine.fix_target();
    if let Some(mended) = engine.text(target).filter(|_| args.fix) {
        let text = &*mended.content;
        match path.filter(|path| target == KnownPath::MATRIX && !files::is_stdin(path)) {
            Some(path) if applied > 0 => {
                files::write_atomically(path, |file| file.write_all(text.as_bytes()))?
            }
            Some(_) => {}
            None if target == KnownPath::ENTRY && !text.ends_with('\n') => {
                terminal::print(&format!("{text}\n"))?
            }
            None => terminal::print(text)?,
        }
        let fixed = counted(applied, "problem");
        terminal::message(&format!("{}: fixed {fixed}.", mended.name));
    }
    Ok(engine.checks().clone())
}

fn tally(checks: &Checks, shown: usize) -> String {
    let (analysis, all) = (&checks.analysis, &checks.analysis.diagnostics);
    let count = |severity: Severity| match checks.count(severity) {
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
