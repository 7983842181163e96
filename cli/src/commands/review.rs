use fanout_engine::{JobSet, JobSign, Repository, Review, ReviewSection};
use fanout_syntax::{Verdict, counted};

use crate::checkout::{BaseArgs, Checkout};
use crate::rules::{self, RulesArgs};
use crate::times::TimesArgs;
use crate::{CommandResult, diagnostics, terminal, verify};

/// An override with more entries than this is left to `fanout override`.
const ENTRIES_SHOWN: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    base: BaseArgs,
    /// The commit message, for tags such as [skip-docs] [default: that of HEAD]
    #[arg(long, short, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// Exit with 1 on a warning or a hole that the change introduces, too
    #[arg(long)]
    deny_warnings: bool,
    /// Run the checkout's own expander and parsers with python3, and compare. This runs the checkout's code
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    times: TimesArgs,
    /// Show every row, and every entry of the override
    #[arg(long)]
    all: bool,
    /// List the jobs under every row too
    #[arg(long)]
    jobs: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// A comment for a pull request, or a job's summary
    Markdown,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args) -> CommandResult {
    let (review, head) = review(args)?;
    match args.format {
        Format::Text => terminal::print_blocks(blocks(args, &review)),
        Format::Json => terminal::print_json(&review.report()),
        Format::Markdown => terminal::print(&review.markdown(args.jobs)),
        Format::Github => terminal::print_lines(annotations(&review)),
    }?;
    if matches!(args.format, Format::Text) {
        rules::offer(&head);
    }
    let denied = Some(review.warning_count()).filter(|count| args.deny_warnings && *count > 0);
    if let Some(count) = denied {
        terminal::message(&format!(
            "--deny-warnings fails on {}.",
            counted(count, "warning")
        ));
    }
    Ok(review.verdict == Verdict::Accepted && denied.is_none())
}

fn review(args: &Args) -> Result<(Review, Repository), String> {
    let checkout = Checkout::find_or_repository()?;
    let (given, inputs) = (
        args.rules.read()?,
        [&args.times.times[..], &args.rules.rules].concat(),
    );
    let (head, mut change) = checkout.change(&args.base, &inputs, Repository::check_ahead)?;
    let head = rules::with(&given, head);
    change.base = change.base.map(|base| rules::with(&given, base));
    change.message = args.message.clone().or(change.message);
    if args.verify {
        change.verification = Some(verify::run(&checkout.root, &head, &change)?);
    }
    let mut review = Review::of(&head, &change);
    if let Some(timings) = args.times.read(&head, change.base.as_ref())? {
        review.add_times(&timings);
    }
    Ok((review, head))
}

fn blocks(args: &Args, review: &Review) -> Vec<Vec<String>> {
    let blockers = review.blockers.iter().map(|blocker| format!("  {blocker}"));
    let verdict = [review.summary.clone()]
        .into_iter()
        .chain(blockers)
        .collect();
    let sections = review.sections.iter().map(|one| section(args, review, one));
    let footer = review
        .missing
        .iter()
        .chain([&review.inputs])
        .filter(|line| !line.is_empty());
    [verdict]
        .into_iter()
        .chain(sections)
        .chain([footer.cloned().collect()])
        .collect()
}

fn section(args: &Args, review: &Review, section: &ReviewSection) -> Vec<String> {
    let shows_all = args.all || args.jobs;
    let (rows, more_rows) = if shows_all {
        (&section.rows[..], None)
    } else {
        section.first_rows()
    };
    // An empty label after each row's own indents what follows to the row's text.
    let mut cells = Vec::new();
    for row in rows {
        let (details, more) = if shows_all {
            (&row.details[..], None)
        } else {
            row.first_details()
        };
        let jobs = row
            .jobs
            .iter()
            .filter(|_| args.jobs)
            .flat_map(JobSet::lines);
        let under = details.iter().cloned().chain(more).chain(jobs);
        cells.push(vec![format!("  {}", row.label), row.text.clone()]);
        cells.extend(under.map(|line| vec![String::new(), format!("  {line}")]));
    }
    let mut lines = vec![format!("{}: {}", section.title, section.summary)];
    lines.extend(terminal::aligned(&cells));
    lines.extend(more_rows.map(|more| format!("  {more} (--all)")));
    match &section.snippet {
        Some(yaml) if shows_all || yaml.lines().count() <= ENTRIES_SHOWN + 1 => {
            lines.extend(yaml.lines().map(String::from));
        }
        Some(_) if has_changed_jobs(review) => lines.push("  --all shows the entries.".into()),
        Some(_) => lines.push(
            "  --all shows the entries, and `fanout override --changed --write` writes them."
                .into(),
        ),
        None => {}
    }
    lines
}

/// `fanout override --changed` goes by identity, so it would take these jobs too, such as all of an image bump.
fn has_changed_jobs(review: &Review) -> bool {
    let rows = review.sections.iter().flat_map(|section| &section.rows);
    rows.flat_map(|row| &row.jobs)
        .any(|set| set.sign == JobSign::Changed)
}

/// What has no line of its own is attached to the run.
fn annotations(review: &Review) -> Vec<String> {
    let unplaced = |level, title, text: &str| diagnostics::github_message(level, title, text);
    let blockers = review
        .blockers
        .iter()
        .map(|blocker| unplaced("warning", "Merge", blocker));
    let sections = ["nowhere", "untested", "legs"]
        .into_iter()
        .filter_map(|id| review.section(id));
    let scenarios = review.scenarios.iter().flat_map(|report| &report.scenarios);
    let failures = scenarios.flat_map(|scenario| {
        let lines = scenario
            .failures
            .iter()
            .map(|one| Vec::from_iter(one.lines()));
        lines.map(|lines| diagnostics::github_message("error", &scenario.name, &lines.join("\n")))
    });
    let spots = review.blind_spots.iter().map(|spot| {
        let advice = format!("{}: {}\n{}", spot.subject, spot.message, spot.help);
        let text = spot
            .cure
            .iter()
            .fold(advice, |text, cure| text + "\n" + cure);
        unplaced(
            if spot.serious { "warning" } else { "notice" },
            &spot.code,
            &text,
        )
    });
    (review
        .diagnostics
        .iter()
        .map(diagnostics::github_annotation))
    .chain(failures)
    .chain(blockers)
    .chain(sections.map(|section| unplaced("notice", &section.title, &section.summary)))
    .chain(spots)
    .chain(
        review
            .missing
            .iter()
            .map(|lost| unplaced("notice", "Missing from the review", lost)),
    )
    .collect()
}
