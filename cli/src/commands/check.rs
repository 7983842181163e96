use std::path::{Path, PathBuf};

use fanout_actions::IdleFolder;
use fanout_engine::{
    Check, CheckPart, CheckReport, DocumentKind, KnownPath, Repository, Text, WORKFLOW_FOLDER,
    diagnostic_reports,
};
use fanout_matrix::{ENTRY_ID, ReadingFault};
use fanout_syntax::limits::INPUT_BYTES;
use fanout_syntax::{Diagnostic, Verdict, counted, listed};

use crate::checkout::Checkout;
use crate::rules::{self, RulesArgs};
use crate::{CommandResult, diagnostics, files, matrix_args, plan_args, terminal, workflow_files};

#[derive(clap::Args)]
pub struct Args {
    /// Matrix files, entries copied from one, or GitHub workflows; - is standard input [default: the whole repository]
    #[arg(value_name = "FILE")]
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
    #[command(flatten)]
    rules: RulesArgs,
    /// List the tracked files whose change passes no workflow's path patterns, in place of the findings
    #[arg(long, conflicts_with_all = ["matrices", "sample", "entry", "fix"])]
    idle_paths: bool,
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
    if args.idle_paths {
        return idle_paths(args);
    }
    let given = args.rules.read()?;
    let prints_fixed_text = args.fix
        && (args.entry.is_some() || args.matrices.iter().any(|path| files::is_stdin(path)));
    if prints_fixed_text && (args.format != Format::Text || args.matrices.len() > 1) {
        return Err("--fix prints the mended text of standard input or --entry, so give one input and no --format.".into());
    }
    let mut output = CheckOutput {
        args,
        reports: Vec::new(),
        passes: true,
        has_invalid_rules: false,
    };
    let (paths, mut workflows) = (paths(args)?, Vec::new());
    if args.matrices.is_empty() && args.entry.is_none() && !args.sample {
        let (head, check) = whole_repository(args, &given)?;
        output.add(&check)?;
        if args.format == Format::Text {
            rules::offer(&head);
        }
    } else if paths.is_empty() {
        output.add(&Check::of_matrix(&matrix(args, None, None, args.fix)?))?;
    }
    plan_args::check_one_stdin(paths.iter().map(PathBuf::as_path), args.entry.as_deref())?;
    for path in &paths {
        let bytes = files::read_bytes(path, INPUT_BYTES)?;
        let text = files::decode(&files::name_of(path), &bytes, INPUT_BYTES);
        let is_workflow = args.entry.is_none()
            && DocumentKind::of(&text.name, &text.content) == Some(DocumentKind::Workflow);
        // A workflow is mended only in its file, and decoding has changed bytes that were not UTF-8.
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
            workflows.push((path.as_path(), files::whole(text, INPUT_BYTES)?));
        } else {
            let fixes = args.fix && !passes_through;
            output.add(&Check::of_matrix(&matrix(
                args,
                Some(path),
                Some(text),
                fixes,
            )?))?;
        }
    }
    if args.fix {
        for (repository, folder) in workflow_files::by_folder(workflows.clone(), &given)? {
            mend_workflows(&Check::of_workflows(&repository, folder))?;
        }
        for (path, text) in workflows
            .iter_mut()
            .filter(|(path, _)| !files::is_stdin(path))
        {
            *text = workflow_files::read(path)?;
        }
    }
    for (repository, folder) in workflow_files::by_folder(workflows, &given)? {
        output.add(&Check::of_workflows(&repository, folder))?;
    }
    if args.format == Format::Json {
        terminal::print_json(&CheckReport::from_iter(output.reports))?;
    }
    match output.has_invalid_rules {
        true => Err(
            "the required checks and the scenarios are not judged until that file is mended."
                .into(),
        ),
        false => Ok(output.passes),
    }
}

fn idle_paths(args: &Args) -> CommandResult {
    let (folders, summary) = Checkout::find_or_repository()?.head()?.idle_paths()?;
    let row = |idle: &IdleFolder| {
        let names = idle.files.iter().map(|path| &path[idle.folder.len()..]);
        vec![
            if idle.folder.is_empty() {
                "./".into()
            } else {
                idle.folder.clone()
            },
            counted(idle.files.len(), "file"),
            if idle.is_whole {
                "all of it".into()
            } else {
                listed(names, "and")
            },
        ]
    };
    match args.format {
        Format::Json => terminal::print_json(&folders)?,
        _ => terminal::print_lines(
            [summary]
                .into_iter()
                .chain(terminal::aligned(&Vec::from_iter(folders.iter().map(row)))),
        )?,
    }
    Ok(true)
}

/// Writes the safe fixes into each file whose bytes are the text that was checked.
fn mend_workflows(check: &Check) -> Result<(), String> {
    for (source, mended, applied) in check.mended_workflows() {
        let path = Path::new(&source.name);
        let written = std::fs::read_to_string(path).unwrap_or_default();
        if let Some(mark @ ("" | "\u{feff}")) = written.strip_suffix(&source.text) {
            files::write_atomically(path, |file| write!(file, "{mark}{mended}"))?;
            terminal::message(&format!(
                "{}: fixed {}.",
                source.name,
                counted(applied, "problem")
            ));
        }
    }
    Ok(())
}

fn whole_repository(args: &Args, given: &[Text]) -> Result<(Repository, Check), String> {
    let checkout = Checkout::find_or_repository().map_err(|why| why + " Or name a file.")?;
    if let Some(path) = checkout.file(KnownPath::MATRIX).filter(|_| args.fix) {
        matrix(args, Some(&path), Some(files::read_matrix(&path)?), true)?;
    }
    if args.fix {
        mend_workflows(&Check::of(&checkout.head()?))?;
    }
    let head = rules::with(
        given,
        checkout.head_after(|head| _ = head.github_workflows(&[]))?,
    );
    let check = Check::of(&head);
    // With nothing to check, a pass would be taken for that of some file.
    match check.parts().is_empty() && check.judgement.reasons().next().is_none() {
        true => Err(format!(
            "this repository has no {} and no workflow in {WORKFLOW_FOLDER}. Name a file to check.",
            KnownPath::MATRIX
        )),
        false => Ok((head, check)),
    }
}

/// Takes each check as it comes, so that only one matrix is in memory at a time.
struct CheckOutput<'a> {
    args: &'a Args,
    reports: Vec<CheckReport>,
    passes: bool,
    has_invalid_rules: bool,
}

impl CheckOutput<'_> {
    fn add(&mut self, check: &Check) -> Result<(), String> {
        let is_denied = self.args.deny_warnings && check.has_warnings();
        self.passes &= check.judgement.verdict() == Verdict::Accepted && !is_denied;
        self.has_invalid_rules |= check.has_invalid_rules();
        let (parts, reasons) = (check.parts(), check.judgement.reasons());
        match self.args.format {
            Format::Json => self.reports.push(check.report()),
            Format::Github => {
                let found = (parts.iter())
                    .flat_map(|part| diagnostic_reports(part.sources, self.shown(part)));
                let placed = found.map(|report| diagnostics::github_annotation(&report));
                let unplaced =
                    reasons.map(|why| diagnostics::github_message("error", "Fanout", why));
                terminal::print_lines(placed.chain(unplaced))?;
            }
            Format::Text => {
                (parts.iter()).for_each(|part| diagnostics::show(part.sources, self.shown(part)));
                (parts.iter()).for_each(|part| terminal::message(&self.tally(part)));
                reasons.for_each(|why| terminal::message(&format!("error: {why}")));
            }
        }
        Ok(())
    }

    fn shown<'a>(&self, part: &CheckPart<'a>) -> &'a [Diagnostic] {
        match self.args.notes {
            true => part.diagnostics,
            false => part.notable,
        }
    }

    /// The part's own, and the flags that would do more.
    fn tally(&self, part: &CheckPart) -> String {
        let mut line = part.tally.clone();
        // Beside an entry, `--fix` leaves the matrix alone.
        let safe = (part.diagnostics.iter())
            .filter(|found| self.args.entry.is_none() || found.span.source == ENTRY_ID)
            .filter(|found| found.fix.as_ref().is_some_and(|fix| fix.safe))
            .count();
        if safe > 0 {
            line += &format!(" --fix mends {safe}.");
        }
        let hidden = part.diagnostics.len() - self.shown(part).len();
        if hidden > 0 {
            line += &format!(" --notes shows {}.", counted(hidden, "routine note"));
        }
        line
    }
}

/// None for the whole repository, and for the sample, which is never checked unasked: its passing would be taken for a file's.
fn paths(args: &Args) -> Result<Vec<PathBuf>, String> {
    if args.matrices.is_empty() && args.entry.is_some() && !args.sample {
        return Ok(Vec::from_iter(matrix_args::announced_matrix()));
    }
    let lists = args.matrices.iter().map(|path| files_at(path));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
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

/// With `fixes`, it applies the safe ones and writes or prints the result.
fn matrix(
    args: &Args,
    path: Option<&Path>,
    text: Option<Text>,
    fixes: bool,
) -> Result<Repository, String> {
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
    Ok(repository)
}
