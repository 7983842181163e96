use std::path::PathBuf;

use fanout_core::GateFile;
use fanout_core::report::{Build, ChangesReport};
use fanout_engine::syntax::listed;
use fanout_engine::{KnownPath, Preview, Text};

use crate::gate_io::{self, block, table};
use crate::{CommandResult, diagnostics, job_table, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The project map, such as ci/project_files_and_dependencies.yaml
    config: PathBuf,
    /// Changed paths, `git diff --name-status`, `git status --short` or a diff; - is standard input
    #[arg(long, value_name = "PATHS", required_unless_present = "blind_spots")]
    file: Option<PathBuf>,
    /// A matrix, to list the jobs too
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    /// The head commit's message, for tags such as [skip-docs]
    #[arg(
        long,
        short,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    message: String,
    /// List what the map and the matrix leave untested, whatever the change
    #[arg(long)]
    blind_spots: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// CI's FULL_BUILD and LITE_BUILD lines
    Github,
}

pub fn run(args: &Args) -> CommandResult {
    let preview = compute(args)?;
    let Preview { report, plan } = &preview;
    if let Some(plan) = plan {
        diagnostics::show(&plan.workspace, &plan.errors);
    }
    let is_accepted = plan.as_ref().is_none_or(|plan| plan.is_accepted());
    if matches!(args.format, Format::Github) {
        for note in &report.notes {
            terminal::message(&format!("note: {note}"));
        }
    }
    match args.format {
        Format::Json => terminal::print_json(&preview.into_report()),
        Format::Github => terminal::print_lines([
            format!("FULL_BUILD={}", report.full_build.join(" ")),
            format!("LITE_BUILD={}", report.lite_build.join(" ")),
        ]),
        Format::Text if args.blind_spots => {
            let caveat = "Give --matrix to compare the map with it too.".to_owned();
            let caveat = args
                .matrix
                .is_none()
                .then_some(caveat)
                .into_iter()
                .collect();
            terminal::print_blocks(gate_io::spot_blocks(&report.blind_spots).chain([caveat]))
        }
        Format::Text => {
            let mut jobs = plan.as_ref().map(job_table::table).unwrap_or_default();
            jobs.pop_if(|line| line.is_empty());
            terminal::print_blocks([jobs].into_iter().chain(blocks(report)))
        }
    }?;
    Ok(is_accepted)
}

fn compute(args: &Args) -> Result<Preview, String> {
    gate_io::check_one_stdin(
        [&args.config]
            .into_iter()
            .chain(&args.file)
            .chain(&args.matrix),
    )?;
    let text = |file: GateFile| Text::yours(&file.name, file.text);
    let paths = gate_io::read_given(&args.file)?.unwrap_or_default();
    let engine = plan_args::open(args.matrix.as_deref(), None)?
        .with(KnownPath::PROJECT_MAP, text(gate_io::read(&args.config)?))
        .with(KnownPath::CHANGED_PATHS, text(paths));
    engine
        .changes(&args.message)
        .map_err(|error| error.to_string())
}

fn blocks(report: &ChangesReport) -> [Vec<String>; 7] {
    let of = |build| {
        report
            .projects
            .iter()
            .filter(move |project| project.build == build)
    };
    let building = of(Build::Full).chain(of(Build::Lite));
    let names = |names: Vec<&String>| (!names.is_empty()).then(|| listed(names, "and"));
    let tags = report.merge.tags.iter().filter(|tag| !tag.blocks);
    let skips = tags.map(|tag| format!("`{}` skips {}.", tag.tag, tag.skips));
    let reasons = report
        .merge
        .reasons
        .iter()
        .map(|reason| format!("  {reason}"));
    let answer = [report.summary.clone(), report.merge.summary.clone()];
    [
        table(
            "Projects",
            building.map(|one| [one.build.name().to_owned(), one.label(), one.reason.clone()]),
        ),
        block(
            "Untouched",
            names(of(Build::Untouched).map(|project| &project.key).collect()),
        ),
        block("Ignored", names(report.ignored.iter().collect())),
        block("Skipped", skips),
        block("Notes", report.notes.clone()),
        gate_io::spot_hint(&report.blind_spots),
        answer.into_iter().chain(reasons).collect(),
    ]
}
