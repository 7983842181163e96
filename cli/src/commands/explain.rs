use fanout_core::report::{ExplainReport, JobExplanation, Location};
use fanout_engine::{SpareEntries, explain_report};
use fanout_matrix::Subject;
use fanout_syntax::counted;

use crate::plan_args::PlanArgs;
use crate::terminal::{self, Format};
use crate::times::TimesArgs;
use crate::{CommandResult, diagnostics};

/// Dropped combinations that the text lists.
const MOST_DROPPED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    /// Whether such jobs run, and if not, why: "cub, test, msvc in pull_request"
    #[arg(long, group = "subject", value_name = "QUESTION")]
    ask: Option<String>,
    /// One job, by the id that `fanout expand` shows
    #[arg(long, group = "subject", value_name = "ID", allow_hyphen_values = true)]
    job: Option<String>,
    /// The entry on this line: what it alone covers, its jobs and its dropped combinations
    #[arg(long, group = "subject")]
    line: Option<u32>,
    /// The entries that alone cover nothing, the costliest first
    #[arg(long, group = "subject")]
    spare: bool,
    #[command(flatten)]
    times: TimesArgs,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> CommandResult {
    if !args.times.times.is_empty() && !args.spare {
        return Err(
            "--times has no effect without --spare, which uses them to order the entries.".into(),
        );
    }
    let (repository, selection) = args.plan.open("--ask")?;
    let subject = args
        .ask
        .as_deref()
        .map(Subject::Question)
        .or(args.job.as_deref().map(Subject::Job))
        .or(args.line.map(Subject::Line));
    let inquiry = repository.explain(&selection, subject.unwrap_or(Subject::Everything))?;
    diagnostics::show(repository.workspace(), &inquiry.plan.errors);
    let mut report = explain_report(&inquiry);
    if args.spare {
        let timings = args.times.read(&repository, None)?;
        report.spare_entries = Some(SpareEntries::of(&inquiry.plan, timings.as_deref()));
    }
    if let Some(date) = &report.sample_date {
        terminal::message(&format!("Definitions: the built-in sample of {date}."));
    }
    if let Some(caution) = &report.caution {
        terminal::message(&format!("warning: {caution}"));
    }
    match args.format {
        Format::Text => terminal::print_blocks(blocks(&report)),
        Format::Json => terminal::print_json(&report),
    }?;
    Ok(report.accepted)
}

fn placed<'a>(remarks: impl Iterator<Item = (&'a Location, String)>) -> Vec<String> {
    let row =
        |(at, text): (&Location, _)| vec![format!("  {}:{}:{}", at.file, at.line, at.column), text];
    terminal::aligned(&remarks.map(row).collect::<Vec<_>>())
}

fn blocks(report: &ExplainReport) -> Vec<Vec<String>> {
    if let Some(spare) = &report.spare_entries {
        let lines = spare.entries.iter().flat_map(|entry| {
            let caveat = entry.caveat.iter().map(|caveat| format!(" {caveat}"));
            let heading = format!(
                "Line {}: {}.{}",
                entry.location.line,
                entry.label,
                caveat.collect::<String>()
            );
            [heading, format!("  {}", entry.text)]
        });
        return vec![vec![spare.summary.clone()], lines.collect()];
    }
    let entry = (report.entry.iter())
        .map(|entry| format!("Line {}: {}", entry.location.line, entry.message));
    let mut blocks = Vec::from_iter(
        report
            .entry
            .is_some()
            .then(|| entry.chain(report.covers.clone()).collect()),
    );
    for answer in &report.answers {
        blocks.push(
            [
                vec![answer.message.clone()],
                placed(
                    answer
                        .reasons
                        .iter()
                        .map(|reason| (&reason.location, reason.message.clone())),
                ),
            ]
            .concat(),
        );
    }
    blocks.extend(report.jobs.iter().map(job_lines));
    if !report.more_jobs.is_empty() {
        blocks.push(vec![format!(
            "And {} more. Narrow it with --ask, --job or --line.",
            counted(report.more_jobs.len(), "job")
        )]);
    }
    if !report.dropped.is_empty() {
        let dropped = report.dropped.iter().take(MOST_DROPPED).map(|dropped| {
            (
                dropped.rule.as_ref().unwrap_or(&dropped.entry),
                format!(
                    "{} ({}): {}",
                    dropped.combination,
                    dropped.jobs.join(", "),
                    dropped.reason
                ),
            )
        });
        let rest = report.more_dropped + report.dropped.len().saturating_sub(MOST_DROPPED);
        let more = (rest > 0).then(|| {
            format!(
                "  And {}. Narrow it with --ask or --line.",
                counted(rest, "more combination")
            )
        });
        blocks.push(
            [
                vec!["Dropped:".into()],
                placed(dropped),
                Vec::from_iter(more),
            ]
            .concat(),
        );
    }
    if blocks.is_empty() && report.accepted {
        blocks.push(vec!["No job runs, and none is dropped.".into()]);
    }
    blocks
}

fn job_lines(explained: &JobExplanation) -> Vec<String> {
    let job = &explained.job;
    let place = &explained.reproduce_in;
    let first_place = explained.reproduce_producer_in.as_ref().unwrap_or(place);
    let facts = [
        Some(("  Override", format!("- {}", explained.override_entry))),
        Some(("  Reproduce", first_place.clone())),
        explained
            .reproduce_producer
            .clone()
            .map(|command| ("", command)),
        (first_place != place).then(|| ("  Then", place.clone())),
        Some(("", explained.reproduce.clone())),
        Some(("  Runner", job.runner.clone())),
        Some(("  Image", job.image.clone())),
        Some(("  SM targets", explained.targets.clone())),
    ];
    let facts = facts.into_iter().flatten();
    [
        vec![format!("{}: {}  (id {})", job.group, job.name, job.id)],
        terminal::aligned(
            &facts
                .map(|(label, text)| vec![label.into(), text])
                .collect::<Vec<_>>(),
        ),
        placed(
            explained
                .steps
                .iter()
                .map(|step| (&step.location, step.message.clone())),
        ),
    ]
    .concat()
}
