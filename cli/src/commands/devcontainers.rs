use fanout_matrix::{SAMPLE_DATE, devcontainers_json};

use crate::matrix_args::MatrixArgs;
use crate::{CommandResult, diagnostics, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    matrix: MatrixArgs,
}

pub fn run(args: &Args) -> CommandResult {
    let repository = plan_args::open(args.matrix.path().as_deref(), None)?;
    let workspace = repository.workspace();
    if workspace.uses_sample() {
        terminal::message(&format!(
            "Definitions: the built-in sample of {SAMPLE_DATE}."
        ));
    }
    match devcontainers_json(workspace) {
        Ok(json) => terminal::print(&(json + "\n")).map(|()| true),
        Err(errors) => {
            diagnostics::show(workspace, &errors);
            Ok(false)
        }
    }
}
