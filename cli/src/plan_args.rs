//! The arguments that choose what to expand.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use fanout_engine::matrix::{ENTRY_ID, Holds, Input, Selection, Workspace};
use fanout_engine::syntax::Source;

use crate::files;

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
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        Selection {
            workflows: self.workflows.clone(),
            allow_override: self.allow_override,
            full_projects: self.full_build_projects.clone(),
            lite_projects: self.lite_build_projects.clone(),
        }
    }
}

#[derive(clap::Args)]
pub struct PlanArgs {
    /// A ci/matrix.yaml, or entries copied from one; - is standard input [default: the built-in sample]
    matrix: Option<PathBuf>,
    /// Entries to expand in place of a workflow; - is standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    entry: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

impl PlanArgs {
    pub fn open(&self) -> Result<(Rc<Workspace>, Selection), String> {
        let workspace = open(self.matrix.as_deref(), self.entry.as_deref())?;
        let selection = self.selection.selection().or_entries_of(&workspace);
        Ok((workspace, selection))
    }
}

pub fn open(matrix: Option<&Path>, entry: Option<&str>) -> Result<Rc<Workspace>, String> {
    if entry == Some("-") && matrix.is_some_and(files::is_stdin) {
        return Err("standard input cannot be both the matrix and --entry. Give one of them as a file or as text.".into());
    }
    Ok(Workspace::new(
        matrix.map(files::read_matrix).transpose()?,
        entry.map(read_entry).transpose()?,
    ))
}

fn read_entry(argument: &str) -> Result<Rc<Input>, String> {
    let text = match argument {
        "-" => files::read_text(Path::new("-"), fanout_engine::syntax::limits::INPUT_BYTES)?,
        text => text.into(),
    };
    let input = Input::read(Source::new(ENTRY_ID, "entry", text));
    if matches!(input.holds, Ok(Holds::Nothing)) {
        return Err(
            "--entry is empty. Give an entry such as \"{jobs: [test], project: thrust}\".".into(),
        );
    }
    Ok(input)
}
