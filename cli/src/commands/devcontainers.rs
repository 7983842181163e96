use std::path::PathBuf;

use fanout_engine::matrix::devcontainers_json;

use crate::{Outcome, diagnostics, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A ci/matrix.yaml; - is standard input [default: the built-in sample]
    matrix: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let workspace = plan_args::open(args.matrix.as_deref(), None)?;
    match devcontainers_json(&workspace) {
        Ok(json) => terminal::print(&(json + "\n")).map(|()| true),
        Err(errors) => {
            diagnostics::show(&workspace, &errors);
            Ok(false)
        }
    }
}
