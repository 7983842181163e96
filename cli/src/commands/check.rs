use std::path::{Path, PathBuf};
use std::rc::Rc;

use fanout_engine::DocumentKind;
use fanout_engine::{
    CheckReport, CheckedWorkflows, Checks, DiagnosticReport, KnownPath, Text, WORKFLOW_FOLDER,
    check_report, diagnostic_reports,
};
use fanout_matrix::{ENTRY_ID, ReadingFault};
use fanout_syntax::limits::INPUT_BYTES;
use fanout_syntax::{Diagnostic, Severity, counted, listed};

use crate::{CommandResult, diagnostics, files, matrix_args, plan_args, terminal, workflow_files};

#[derive(clap::Args)]
pub struct Args {
    /// Matrix files, entries copied from one, or GitHub workflows; - is standard input [default: the checkout's matrix]
    #[arg(value_name = "MATRIX")]
    matrices: Vec<PathBuf>,
    /// Use the built-in sample, even in a checkout
    #[arg(long, conflicts_with = "matrices")]
    sample: bool,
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
    let mut output = CheckOutput {
        args,
        reports: Vec::new(),
        passes: true,
    };
    let (paths, mut workflows) = (paths(args)?, Vec::new());
    if paths.is_empty() {
        output.add_matrix(&*check(args, None, None, args.fix)?)?;
    }
    plan_args::check_one_stdin(paths.iter().map(PathBuf::as_path), args.entry.as_deref())?;
    for path in &paths {
        let bytes = files::read_bytes(path, INPUT_BYTES)?;
        let text = files::decode(&files::name_of(path), &bytes, INPUT_BYTES);
        let is_workflow = args.entry.is_none()
            && DocumentKind::of(&text.name, &text.content) == Some(DocumentKind::Workflow)
            && matches!(text.fault, None | Some(ReadingFault::Utf16));
        // No fix of a workflow is safe, and decoding has changed bytes that were not UTF-8.
        let is_recoded = matches!(
            text.fault,
            Some(ReadingFault::NotUtf8 | ReadingFault::Utf16)
        );
        let is_filter = args.fix && args.entry.is_none() && files::is_stdin(path);
        let passes_through = is_filter && (is_workflow || is_recoded);
        if passes_through {
            terminal::print_with(|out| out.write_all(&bytes))?;
        }
        if is_workflow {
            workflows.push((path.as_path(), text));
        } else {
            let fixes = args.fix && !passes_through;
            output.add_matrix(&*check(args, Some(path), Some(text), fixes)?)?;
        }
    }
    output.finish(&workflow_files::check(workflows)?)
}

/// Takes each matrix's findings as they come, so that only one file is in memory at a time.
struct CheckOutput<'a> {
    args: &'a Args,
    reports: Vec<CheckReport>,
    passes: bool,
}

impl CheckOutput<'_> {
    fn add_matrix(&mut self, checks: &Checks) -> Result<(), String> {
        self.judge(|severity| checks.count(severity));
        let (workspace, shown) = (&checks.analysis.workspace, shown(self.args, checks));
        match self.args.format {
            Format::Json => self.reports.push(check_report([&checks.analysis])),
            Format::Github => annotate(diagnostic_reports(workspace, shown))?,
            Format::Text => {
                diagnostics::show(workspace, shown);
                terminal::message(&tally(checks, shown.len()));
            }
        }
        Ok(())
    }

    fn finish(mut self, workflows: &[CheckedWorkflows]) -> CommandResult {
        let mut report: CheckReport = self.reports.drain(..).collect();
        for checks in workflows {
            self.judge(|severity| checks.count(severity));
            match self.args.format {
                Format::Json => checks.add_to(&mut report),
                Format::Github => annotate(checks.reports())?,
                Format::Text => {
                    diagnostics::show(&checks.folder, &checks.diagnostics);
                    terminal::message(&checks.tally());
                }
            }
        }
        if self.args.format == Format::Json {
            terminal::print_json(&report)?;
        }
        Ok(self.passes)
    }

    fn judge(&mut self, count: impl Fn(Severity) -> usize) {
        let is_denied = self.args.deny_warnings && count(Severity::Warning) > 0;
        self.passes &= count(Severity::Error) == 0 && !is_denied;
    }
}

fn annotate(reports: impl IntoIterator<Item = DiagnosticReport>) -> Result<(), String> {
    let reports = reports.into_iter();
    terminal::print_lines(reports.map(|report| diagnostics::github_annotation(&report)))
}

/// None for the sample, which is never checked unasked: its passing would be taken for a file's.
fn paths(args: &Args) -> Result<Vec<PathBuf>, String> {
    Ok(match (args.matrices.as_slice(), &args.entry) {
        ([], _) if args.sample => Vec::new(),
        ([], Some(_)) => Vec::from_iter(matrix_args::announced_matrix()),
        ([], None) => vec![matrix_args::checkout_matrix()?],
        (named, _) => {
            let lists = named.iter().map(|path| files_at(path));
            lists.collect::<Result<Vec<_>, _>>()?.concat()
        }
    })
}

/// A workflow folder stands for its files, as it does for `fanout actions`.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    if !(path.ends_with(WORKFLOW_FOLDER) && path.is_dir()) {
        return Ok(vec![path.into()]);
    }
    let paths = workflow_files::paths_in(path)?;
    match paths.is_empty() {
        true => Err(format!("{} has no .yml or .yaml file.", path.display())),
        false => Ok(paths),
    }
}

fn shown<'a>(args: &Args, checks: &'a Checks) -> &'a [Diagnostic] {
    match args.notes {
        true => &checks.analysis.diagnostics,
        false => &checks.notable,
    }
}

fn check(
    args: &Args,
    path: Option<&Path>,
    text: Option<Text>,
    fixes: bool,
) -> Result<Rc<Checks>, String> {
    let mut repository = plan_args::with_entry(path, text, args.entry.as_deref())?;
    let applied = if fixes { repository.fix() } else { 0 };
    let target = repository.fix_target();
    if let Some(mended) = repository.text(target).filter(|_| fixes) {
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
    Ok(repository.checks().clone())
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
    // Beside an entry, `--fix` leaves the matrix alone.
    let has_entry = (analysis.workspace.inputs()).any(|input| input.source.id == ENTRY_ID);
    match all
        .iter()
        .filter(|diagnostic| !has_entry || diagnostic.span.source == ENTRY_ID)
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
