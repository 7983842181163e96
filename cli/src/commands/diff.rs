use std::path::PathBuf;

use fanout_engine::{PlanComparison, TimesDiff, diff_report};
use fanout_matrix::{JobIndex, Plan, Selection};
use fanout_syntax::thousands;

use crate::plan_args::{self, SelectionArgs};
use crate::times::{self, TimesArgs};
use crate::{CommandResult, diagnostics, files, gate_io, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The matrix before, such as main:ci/matrix.yaml; - is standard input
    old: PathBuf,
    /// The matrix after [default with --new-workflows: OLD]
    #[arg(required_unless_present = "new_workflows")]
    new: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// The workflows of the new side, if they are not those of --workflows
    #[arg(long, num_args = 1.., value_name = "NAME")]
    new_workflows: Option<Vec<String>>,
    #[command(flatten)]
    times: TimesArgs,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// A comment for a pull request
    Markdown,
}

pub fn run(args: &Args) -> CommandResult {
    if files::is_stdin(&args.old) && args.new.as_deref().is_some_and(files::is_stdin) {
        return Err("standard input cannot be both sides. Give one of them as a file.".into());
    }
    let selection = args.selection.selection();
    let base = plan_args::open(Some(&args.old), None)?;
    let head = match &args.new {
        Some(path) => plan_args::open(Some(path), None)?,
        None => base.clone(),
    };
    let new_selection = Selection {
        workflows: args
            .new_workflows
            .clone()
            .unwrap_or(selection.workflows.clone()),
        ..selection.clone()
    };
    let comparison = PlanComparison::new((&base, &selection), (&head, &new_selection));
    let plans = [&comparison.old, &comparison.new];
    plans
        .iter()
        .for_each(|plan| diagnostics::show(&plan.workspace, &plan.errors));
    let timings = args.times.read(&head, Some(&base))?;
    let hours = timings.map(|timings| TimesDiff::of_comparison(&comparison, &timings));
    match (args.format, hours) {
        (Format::Text, hours) => {
            let hours = times::diff_blocks(&hours.unwrap_or_default());
            terminal::print_blocks(blocks(&comparison).into_iter().chain(hours))
        }
        (Format::Json, None) => terminal::print_json(&diff_report(&comparison)),
        (Format::Json, Some(hours)) => times::print_json(diff_report(&comparison), hours),
        (Format::Markdown, hours) => {
            let hours: String = hours.iter().flatten().map(TimesDiff::markdown).collect();
            terminal::print(&(comparison.markdown() + &hours))
        }
    }?;
    Ok(plans.iter().all(|plan| plan.is_accepted()))
}

fn blocks(comparison: &PlanComparison) -> [Vec<String>; 5] {
    let PlanComparison {
        old,
        new,
        diff,
        others,
    } = comparison;
    let others = others
        .iter()
        .map(|workflow| vec![workflow.name.to_string(), workflow.summary()]);
    let jobs = |sign: char, plan: &Plan, places: &[JobIndex]| -> Vec<_> {
        places
            .iter()
            .map(|&index| plan.job(index))
            .map(|job| format!("{sign} {}: {}", job.group().name, job.name()))
            .collect()
    };
    let pools = diff.pools.iter().map(|pool| {
        vec![
            pool.runner.clone(),
            format!("{} to {}", thousands(pool.before), thousands(pool.after)),
            pool.delta(),
        ]
    });
    [
        [jobs('-', old, &diff.removed), jobs('+', new, &diff.added)].concat(),
        terminal::aligned(&pools.collect::<Vec<_>>()),
        diff.changes
            .iter()
            .map(|change| change.sentence.clone())
            .collect(),
        gate_io::block(
            "Also changed",
            terminal::aligned(&others.collect::<Vec<_>>()),
        ),
        vec![comparison.headline()],
    ]
}
