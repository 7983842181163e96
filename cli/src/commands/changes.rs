use std::path::PathBuf;

use fanout_core::GateFile;
use fanout_core::report::{Build, ChangesReport};
use fanout_engine::{KnownPath, Preview, Provenance, Repository, Text};
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::{SAMPLE, SAMPLE_DATE, SAMPLE_NAME};
use fanout_syntax::listed;

use crate::checkout::{BaseArgs, Checkout};
use crate::gate_io::{self, block, table};
use crate::{CommandResult, diagnostics, files, job_table, matrix_args, plan_args, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The project map, such as ci/project_files_and_dependencies.yaml [default: the checkout's, with its matrix]
    config: Option<PathBuf>,
    /// Use the built-in sample's project map and matrix, even in a checkout
    #[arg(long, conflicts_with_all = ["config", "matrix", "base"])]
    sample: bool,
    /// Changed paths, `git diff --name-status`, `git status --short` or a diff; - is standard input [default: the checkout's change]
    #[arg(long, value_name = "PATHS", conflicts_with = "base")]
    file: Option<PathBuf>,
    #[command(flatten)]
    base: BaseArgs,
    /// A matrix, to list the jobs too
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    /// The head commit's message, for tags such as [skip-docs] [default without --file: that of HEAD]
    #[arg(long, short, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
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
    let (repository, message) = open(args)?;
    if repository.text(KnownPath::PROJECT_MAP).is_none()
        && (args.blind_spots || matches!(args.format, Format::Github))
    {
        return Err(format!(
            "the checkout has no {}, which this answer needs. Name a project map.",
            KnownPath::PROJECT_MAP
        ));
    }
    let preview = Preview::of(&repository, &message).map_err(|error| error.to_string())?;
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
            let caveat = repository
                .text(KnownPath::MATRIX)
                .is_none()
                .then_some(caveat)
                .into_iter()
                .collect();
            terminal::print_blocks(gate_io::spot_blocks(&report.blind_spots).chain([caveat]))
        }
        Format::Text => {
            let mut jobs = plan.as_ref().map(job_table::table).unwrap_or_default();
            jobs.pop_if(|line| line.is_empty());
            terminal::print_blocks(blocks(report).into_iter().chain([jobs]))
        }
    }?;
    Ok(is_accepted)
}

/// The texts that the arguments name or imply, and the commit message.
fn open(args: &Args) -> Result<(Repository, String), String> {
    gate_io::check_one_stdin(args.config.iter().chain(&args.file).chain(&args.matrix))?;
    let text = |file: GateFile| Text::yours(&file.name, file.text);
    let named = [
        (&args.config, KnownPath::PROJECT_MAP),
        (&args.matrix, KnownPath::MATRIX),
    ];
    let above = named
        .iter()
        .find_map(|(file, path)| Checkout::above(file.as_deref()?, path));
    let checkout = above.or_else(Checkout::find).filter(|_| !args.sample);
    let (mut config, mut matrix) = (args.config.clone(), args.matrix.clone());
    if config.is_none() && !args.sample {
        let checkout = checkout
            .as_ref()
            .ok_or_else(|| matrix_args::no_checkout() + " Or give the project map, or --sample.")?;
        config = checkout.file(KnownPath::PROJECT_MAP);
        matrix = matrix.or_else(|| checkout.file(KnownPath::MATRIX));
        let used = config
            .iter()
            .chain(&matrix)
            .map(|path| files::name_of(path));
        terminal::message(&format!("Reading {}.", listed(used, "and")));
    }
    let mut repository = plan_args::open(matrix.as_deref(), None)?.with(
        KnownPath::PROJECT_MAP,
        gate_io::read_given(&config)?.map(text),
    );
    let mut message = args.message.clone();
    let mut paths = match (gate_io::read_given(&args.file)?, &checkout) {
        (Some(file), _) => text(file),
        (None, _) if args.blind_spots => Text::yours("", ""),
        (None, Some(checkout)) => {
            let base = checkout
                .base(&args.base)
                .map_err(|why| String::from(why) + " Or give the changed paths with --file.")?;
            terminal::message(&base.sentence());
            message = message.or(Some(base.message.clone()));
            checkout.changed_paths(&base)?
        }
        (None, None) => {
            return Err(
                "there is no checkout to take the changed paths from. Give them with --file."
                    .into(),
            );
        }
    };
    if args.sample {
        terminal::message(&format!("Reading the built-in sample of {SAMPLE_DATE}."));
        repository.set(
            KnownPath::MATRIX,
            Text::new(SAMPLE_NAME, SAMPLE, Provenance::Sample),
        );
        repository.set(
            KnownPath::PROJECT_MAP,
            Text::new("sample-projects.yaml", SAMPLE_PROJECTS, Provenance::Sample),
        );
        // These paths are asked of the sample by name, so they count as a part of it.
        paths.provenance = Provenance::Sample;
    }
    Ok((
        repository.with(KnownPath::CHANGED_PATHS, paths),
        message.unwrap_or_default(),
    ))
}

fn blocks(report: &ChangesReport) -> [Vec<String>; 8] {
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
        answer.into_iter().chain(reasons).collect(),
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
        block(
            "Jobs beside the workflow",
            (report.section_jobs.iter()).map(|job| format!("{}: {}", job.section, job.label())),
        ),
    ]
}
