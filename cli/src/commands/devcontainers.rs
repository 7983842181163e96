use std::path::PathBuf;

use fanout_engine::matrix::devcontainers_json;

use crate::{CommandResult, diagnostics, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A ci/matrix.yaml; - is standard input [default: the built-in sample]
    matrix: Option<PathBuf>,
}

pub fn run(args: &Args) -> CommandResult {
    let engine = plan_args::open(args.matrix.as_deref(), None)?;
    let workspace = engine.workspace();
    match devcontainers_json(workspace) {
        Ok(json) => terminal::print(&(json + "\n")).map(|()| true),
        Err(errors) => {
            diagnostics::show(workspace, &errors);
            Ok(false)
        }
    }
}
