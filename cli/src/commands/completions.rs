//! `fanout completions`: a script that completes the command's words in a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, CommandResult, terminal};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> CommandResult {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "fanout", &mut script);
    terminal::print_with(|out| out.write_all(&script))?;
    Ok(true)
}
