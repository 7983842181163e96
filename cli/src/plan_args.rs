//! The arguments that choose what to expand.

use std::path::Path;

use fanout_engine::{KnownPath, Repository, Text};
use fanout_matrix::{InputContents, Selection};
use fanout_syntax::limits;

use crate::checkout::Checkout;
use crate::files;
use crate::matrix_args::MatrixArgs;

#[derive(clap::Args)]
pub struct SelectionArgs {
    /// The workflows to expand [default: what a pull request would run]
    #[arg(long, num_args = 1.., value_name = "NAME")]
    pub workflows: Vec<String>,
    /// Let a non-empty `override` replace those workflows
    #[arg(long)]
    allow_override: bool,
    /// Keep only these projects' jobs; with no names, keep none
    #[arg(long, num_args = 0.., value_name = "PROJECT")]
    full_build_projects: Option<Vec<String>>,
    /// Add these projects' jobs from the `_lite` workflow
    #[arg(long, num_args = 0.., value_name = "PROJECT")]
    lite_build_projects: Vec<String>,
    /// Leave out the jobs that need a GPU, as CI does in a fork
    #[arg(long)]
    exclude_gpu_jobs: bool,
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        Selection {
            workflows: self.workflows.clone(),
            allow_override: self.allow_override,
            full_projects: self.full_build_projects.clone(),
            lite_projects: self.lite_build_projects.clone(),
            exclude_gpu_jobs: self.exclude_gpu_jobs,
        }
    }
}

#[derive(clap::Args)]
pub struct PlanArgs {
    #[command(flatten)]
    matrix: MatrixArgs,
    /// Entries to expand in place of a workflow; - is standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    entry: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

impl PlanArgs {
    /// `filter_flag` is the command's flag for a filter, which is easily given in the matrix's place.
    pub fn open(&self, filter_flag: &str) -> Result<(Repository, Selection), String> {
        let hinted = |problem| match self.matrix.is_phrase() {
            true => {
                format!("{problem} A filter goes after {filter_flag}, and an entry after --entry.")
            }
            false => problem,
        };
        let repository =
            open(self.matrix.path().as_deref(), self.entry.as_deref()).map_err(hinted)?;
        Ok((repository, self.selection.selection()))
    }
}

pub fn open(matrix: Option<&Path>, entry: Option<&str>) -> Result<Repository, String> {
    check_one_stdin(matrix, entry)?;
    with_entry(matrix, matrix.map(files::read_matrix).transpose()?, entry)
}

pub fn check_one_stdin<'a>(
    matrices: impl IntoIterator<Item = &'a Path>,
    entry: Option<&str>,
) -> Result<(), String> {
    if entry == Some("-") && matrices.into_iter().any(files::is_stdin) {
        return Err("standard input cannot be both the matrix and --entry. Give one of them as a file or as text.".into());
    }
    Ok(())
}

/// `matrix` is the text of the file at `path`.
pub fn with_entry(
    path: Option<&Path>,
    matrix: Option<Text>,
    entry: Option<&str>,
) -> Result<Repository, String> {
    let repository = path
        .and_then(|path| Checkout::above(path, KnownPath::MATRIX))
        .map_or_else(Repository::default, |checkout| checkout.repository())
        .with(KnownPath::MATRIX, matrix)
        .with(KnownPath::ENTRY, entry.map(read_entry).transpose()?);
    let entry = repository.workspace().entry.as_ref();
    if entry.is_some_and(|entry| matches!(entry.contents, Ok(InputContents::Nothing))) {
        return Err(
            "--entry is empty. Give an entry such as \"{jobs: [test], project: thrust}\".".into(),
        );
    }
    Ok(repository)
}

fn read_entry(argument: &str) -> Result<Text, String> {
    Ok(Text::entry(match argument {
        "-" => files::read_text(Path::new("-"), limits::INPUT_BYTES)?,
        text => text.into(),
    }))
}
