use std::path::PathBuf;

use fanout_engine::RunAddress;
use fanout_engine::{
    FailureReport, ResultsReport, RunJobReport, UnplannedJob, duration, results_report,
};
use fanout_syntax::{counted, shell_quote};

use crate::gate_io::{block, table};
use crate::plan_args::SelectionArgs;
use crate::terminal::{self, Format};
use crate::{CommandResult, diagnostics, evidence, gate_io};

#[derive(clap::Args)]
#[command(mut_arg("workflows", |arg| arg.help("The workflows that the run is of [default: worked out from its jobs]")))]
pub struct Args {
    /// A run's jobs, from `gh api`, `gh run view --json` or CI's results/jobs.json; - is standard input. Give none, or a run's address, to be told how to collect them
    evidence: Vec<PathBuf>,
    /// The matrix that the run was made from [default: the checkout's, at the run's commit if git has it]
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> CommandResult {
    let address = args
        .evidence
        .first()
        .and_then(|first| evidence::address(first));
    if args.evidence.is_empty() || address.is_some() {
        return how_to_collect(address.as_ref(), args.format);
    }
    gate_io::check_one_stdin(args.evidence.iter().chain(&args.matrix))?;
    let overlay = evidence::lay(
        &args.evidence,
        args.matrix.as_deref(),
        args.selection.selection(),
    )?;
    diagnostics::show(&overlay.plan.workspace, &overlay.plan.errors);
    let report = results_report(&overlay);
    match args.format {
        Format::Json => terminal::print_json(&report),
        Format::Text => terminal::print_blocks(blocks(args, &report)),
    }?;
    Ok(report.green)
}

fn how_to_collect(address: Option<&RunAddress>, format: Format) -> CommandResult {
    let command = RunAddress::collect_command(address);
    match format {
        Format::Json => return Err(format!("there is no evidence. Collect some: {command}")),
        Format::Text => terminal::print_lines(block(
            "There is no evidence, so nothing is green. To collect a run's jobs:",
            [command, "fanout results run.json".into()],
        )),
    }?;
    Ok(false)
}

fn time(seconds: Option<u64>) -> String {
    seconds.map(duration).unwrap_or_default()
}

fn blocks(args: &Args, report: &ResultsReport) -> Vec<Vec<String>> {
    let others = |heading, jobs: &[UnplannedJob]| {
        table(
            heading,
            jobs.iter()
                .map(|job| [job.state.name().into(), time(job.seconds), job.name.clone()]),
        )
    };
    let mut blocks = vec![
        planned(&report.jobs),
        others("In the run, and not in the plan", &report.unplanned),
        others("Not of the matrix", &report.outside),
    ];
    blocks.extend(report.failures.iter().map(failure));
    let mut verdict = [&report.faults[..], &report.notes].concat();
    verdict
        .extend((report.time.jobs > 0).then(|| format!("Runner time: {}.", report.time.label())));
    verdict.push(report.summary.clone());
    if !report.failures.is_empty() {
        let failed = counted(report.failures.len(), "failed job");
        verdict.push(format!(
            "To run the {failed} again: {}",
            override_command(args)
        ));
    }
    blocks.push(verdict);
    blocks
}

fn override_command(args: &Args) -> String {
    let paths = |paths: &[PathBuf]| {
        paths
            .iter()
            .map(|path| path.display().to_string())
            .collect::<Vec<_>>()
    };
    let mut words = [
        paths(args.matrix.as_slice()),
        vec!["--failed".into()],
        paths(&args.evidence),
    ]
    .concat();
    if !args.selection.workflows.is_empty() {
        words.push("--workflows".into());
        words.extend(args.selection.workflows.iter().cloned());
    }
    words
        .iter()
        .fold("fanout override".into(), |command, word| {
            format!("{command} {}", shell_quote(word))
        })
}

fn planned(jobs: &[RunJobReport]) -> Vec<String> {
    let row = |job: &RunJobReport| {
        let name = match job.blocked_by {
            Some(_) => format!("└ {}: its producer failed", job.name),
            None => format!("{} / {}", job.group, job.name),
        };
        vec![
            job.state.name().into(),
            time(job.seconds),
            time(job.wait_seconds),
            name,
        ]
    };
    let heading = jobs
        .first()
        .map(|_| ["State", "Time", "Wait", "Job"].map(String::from).to_vec());
    terminal::aligned(
        &heading
            .into_iter()
            .chain(jobs.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

/// What happened to a failed job, and how to reproduce and bisect it.
pub fn failure(failure: &FailureReport) -> Vec<String> {
    let mut lines = Vec::new();
    if !failure.blocks.is_empty() {
        lines.push(format!(
            "It kept {} from running.",
            counted(failure.blocks.len(), "consumer")
        ));
    }
    lines.push(format!("Reproduce it: {}", failure.reproduction_place));
    let commands = failure
        .producer_reproduction
        .iter()
        .chain([&failure.reproduction]);
    lines.extend(commands.map(|command| format!("  {command}")));
    match &failure.bisect {
        Some(bisect) => lines.extend([
            "Bisect it, with the `build_targets` or `ctest_targets` that fail added:".into(),
            format!("  {}", bisect.command),
        ]),
        None => lines
            .push("The bisect workflow cannot run it: that takes Linux and a CMake preset.".into()),
    }
    block(&format!("{}: {}", failure.name, failure.reason), lines)
}
