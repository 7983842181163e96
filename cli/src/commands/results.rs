use std::collections::HashMap;
use std::path::PathBuf;

use fanout_engine::{
    FailureReport, JobTime, LikeFailures, NamedTotal, ResultsReport, RunJobReport, RunJobs,
    UnplannedJob,
};
use fanout_gates::{LegState, RunAddress};
use fanout_matrix::Selection;
use fanout_syntax::{counted, shell_quote, thousands};

use crate::gate_io::block;
use crate::plan_args::SelectionArgs;
use crate::terminal::{self, Format};
use crate::{CommandResult, diagnostics, evidence, gate_io};

/// How much of each list is shown without `--all`.
const FEW: usize = 5;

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
    /// List every job, and how to reproduce and bisect each failure
    #[arg(long)]
    all: bool,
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
    let (run, selection) = (
        RunJobs::new(&evidence::read(&args.evidence)?),
        args.selection.selection(),
    );
    let report = if args.matrix.is_some()
        || selection != Selection::default()
        || evidence::is_of_matrix(&run)
    {
        let overlay = evidence::overlay(run, args.matrix.as_deref(), &selection)?;
        diagnostics::show(&overlay.plan.workspace, &overlay.plan.errors);
        overlay.report()
    } else {
        run.report()
    };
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
    seconds
        .map(|seconds| JobTime::measured(seconds).label())
        .unwrap_or_default()
}

/// A job of a workflow has its group in its name already.
fn full_name(job: &RunJobReport) -> String {
    match job.name.starts_with(&job.group) {
        true => job.name.clone(),
        false => format!("{} / {}", job.group, job.name),
    }
}

/// A heading over the first lines, and a count of the rest.
fn shortened(heading: &str, mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() - most.min(lines.len()) > 1 {
        let rest = lines.split_off(most).len();
        lines.push(format!("and {} more", thousands(rest)));
    }
    block(heading, lines)
}

/// The verdict, then the failures, then whatever else is not green, and then the time.
fn blocks(args: &Args, report: &ResultsReport) -> Vec<Vec<String>> {
    let most = if args.all { usize::MAX } else { FEW };
    let list =
        |heading: &str, rows: Vec<Vec<String>>| shortened(heading, terminal::aligned(&rows), most);
    let others = |heading, jobs: &[UnplannedJob]| {
        let shown = (jobs.iter())
            .filter(|job| args.all || matches!(job.state, LegState::Red | LegState::Pending));
        list(
            heading,
            shown
                .map(|job| vec![job.state.name().into(), time(job.seconds), job.name.clone()])
                .collect(),
        )
    };
    let totals = |heading, totals: &[NamedTotal]| {
        let row = |named: &NamedTotal| {
            vec![
                named.total.figure(),
                counted(named.total.jobs, "job"),
                named.name.clone(),
            ]
        };
        list(heading, totals.iter().map(row).collect())
    };
    let mut blocks = vec![
        [
            std::slice::from_ref(&report.summary),
            &report.faults,
            &report.notes,
        ]
        .concat(),
    ];
    let by_id = report.jobs.iter().map(|job| (&*job.id, job)).collect();
    let groups = report.like_failures.iter();
    blocks.extend(
        groups
            .take(most)
            .map(|group| like_failures(args, report, group, &by_id)),
    );
    let rest: usize = report
        .like_failures
        .iter()
        .skip(most)
        .map(|group| group.jobs.len())
        .sum();
    blocks.extend((rest > 0).then(|| vec![format!("Red too: {}.", counted(rest, "other job"))]));
    if args.all {
        blocks.extend(report.failures.iter().map(failure));
        blocks.push(planned(&report.jobs));
    } else if !report.green {
        let is_lacking = |job: &&RunJobReport| {
            !matches!(job.state, LegState::Green | LegState::Red) && job.blocked_by.is_none()
        };
        let mut lacking = Vec::from_iter(report.jobs.iter().filter(is_lacking));
        lacking.sort_by_key(|job| job.state == LegState::Skipped);
        let rows = lacking
            .iter()
            .map(|job| vec![job.state.name().into(), full_name(job)]);
        blocks.push(list("Without a result", rows.collect()));
    }
    blocks.push(others("In the run, and not in the plan", &report.unplanned));
    blocks.push(others("Outside the matrix", &report.outside));
    if args.all || report.failures.is_empty() {
        blocks.push(totals("Time by job", &report.by_job));
        blocks.push(totals("Time by runner", &report.by_runner));
    }
    let failed = counted(report.failures.len(), "failed job");
    let closing = [
        (report.time.jobs > 0).then(|| format!("Runner time: {}.", report.time.label())),
        (!report.failures.is_empty())
            .then(|| format!("To run the {failed} again: {}", override_command(args))),
        (!args.all).then(|| "Add --all for every job.".to_owned()),
    ];
    blocks.push(closing.into_iter().flatten().collect());
    blocks
}

fn like_failures(
    args: &Args,
    report: &ResultsReport,
    group: &LikeFailures,
    by_id: &HashMap<&str, &RunJobReport>,
) -> Vec<String> {
    let jobs = group.jobs.iter().filter_map(|id| by_id.get(&**id));
    let lines = jobs.map(|job| format!("{}: {}", full_name(job), job.reason));
    let mut lines = shortened(
        &group.summary,
        lines.collect(),
        if args.all { usize::MAX } else { 3 },
    );
    let first = (report.failures.iter().filter(|_| !args.all))
        .find(|failure| group.jobs.first() == Some(&failure.id));
    if let Some(first) = first {
        let which = if group.jobs.len() > 1 {
            "the first"
        } else {
            "it"
        };
        lines.push(format!("  Reproduce {which}: {}", first.reproduction_place));
        let commands = first
            .producer_reproduction
            .iter()
            .chain([&first.reproduction]);
        lines.extend(commands.map(|command| format!("    {command}")));
    }
    lines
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
            None => full_name(job),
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
        Some(bisect) => lines.extend([bisect.advice(), format!("  {}", bisect.command)]),
        None => lines
            .push("The bisect workflow cannot run it: that takes Linux and a CMake preset.".into()),
    }
    block(&format!("{}: {}", failure.name, failure.reason), lines)
}
