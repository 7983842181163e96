//! The `fanout` command: arguments, files and terminal output.

mod checkout;
mod commands;
mod diagnostics;
mod evidence;
mod files;
mod gate_io;
mod git;
mod job_table;
mod matrix_args;
mod plan_args;
mod rules;
mod terminal;
mod times;
mod verify;
mod workflow_files;

use std::process::ExitCode;

use clap::Parser;

/// See exactly what a CI matrix will run.
///
/// Results go to standard output and messages to standard error. Exit 0: fine. Exit 1: CI would
/// reject the matrix, a run is not green, or the cut is refused. Exit 2: wrong usage, or a file that cannot be used.
#[derive(Parser)]
#[command(name = "fanout", version)]
enum Command {
    /// Say what your change will run and what it leaves untested, before you push
    Review(commands::review::Args),
    /// Write the override that runs the jobs which a change adds, which failed, or which match a filter
    Override(commands::overrides::Args),
    /// Lay a run over the plan: each job's state and time, and whether the run is green
    Results(commands::results::Args),
    /// List the jobs that CI would run
    Expand(commands::expand::Args),
    /// Find errors, and entries that would waste a run
    Check(commands::check::Args),
    /// Run the scenarios of .github/fanout.yml: what must run for an event, and what must not
    Test(commands::test::Args),
    /// Say why a job is there, or why it is missing
    Explain(commands::explain::Args),
    /// List the jobs added and removed between two matrices or workflows
    Diff(commands::diff::Args),
    /// Print the toolkit and compiler pairs that have a devcontainer, as CI does
    Devcontainers(commands::devcontainers::Args),
    /// Say which projects a pull request builds, and whether it may merge
    Changes(commands::changes::Args),
    /// Give the tier, selectors and legs of an event and its diff
    Route(commands::route::Args),
    /// Say whether a release may be cut: every leg must be green on its commit
    Cut(commands::cut::Args),
    /// List the jobs that GitHub's workflow files run for an event
    Actions(commands::actions::Args),
    /// Print the script that completes this command in a shell
    Completions(commands::completions::Args),
}

/// Whether CI would accept the matrix or the cut may go ahead; or why there is no answer.
type CommandResult = Result<bool, String>;

/// glibc reserves 64 MB of address space for each thread that waits for git, which `ulimit -v` counts.
/// It also grows its heap in small steps, each a system call.
fn tune_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "it sets two numbers, before any thread starts")]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TOP_PAD, 4 << 20);
    }
}

fn main() -> ExitCode {
    tune_heap();
    let outcome = match Command::parse() {
        Command::Review(args) => commands::review::run(&args),
        Command::Override(args) => commands::overrides::run(&args),
        Command::Results(args) => commands::results::run(&args),
        Command::Expand(args) => commands::expand::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Test(args) => commands::test::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        Command::Devcontainers(args) => commands::devcontainers::run(&args),
        Command::Changes(args) => commands::changes::run(&args),
        Command::Route(args) => commands::route::run(&args),
        Command::Cut(args) => commands::cut::run(&args),
        Command::Actions(args) => commands::actions::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(problem) => {
            terminal::message(&format!("error: {problem}"));
            ExitCode::from(2)
        }
    }
}
