mod text;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fanout_actions::{RunFacts, UsualEvent, WorkflowFolder};
use fanout_engine::{
    Change, EventQuestion, KnownPath, Repository, candidate_legs_draft, lanes_draft,
};
use fanout_syntax::Verdict;

use crate::checkout::{BaseArgs, Checkout};
use crate::terminal::Format;
use crate::{CommandResult, diagnostics, gate_io, terminal, workflow_files};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("every_event").conflicts_with_all(["event", "started", "why", "filter", "base"]))]
pub struct Args {
    /// Workflow files, or one folder of them; - is standard input [default: the checkout's .github/workflows]
    #[arg(value_name = "WORKFLOW")]
    workflows: Vec<PathBuf>,
    /// The event [default: pull-request, unless --context is given]
    #[arg(long, value_parser = event_names())]
    event: Option<UsualEvent>,
    /// The default branch [default: the remote's HEAD, or else the one that the filters name most]
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Give a value that a job waits for, such as needs.plan.outputs.matrix='["a"]' or vars.DEPLOY=true
    #[arg(long = "set", value_name = "NAME=VALUE")]
    values: Vec<String>,
    /// JSON with any of github, inputs, vars, outputs and results
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// The changed paths, in any form that git prints; - is standard input [default: the checkout's change]
    #[arg(long, value_name = "PATHS")]
    file: Option<PathBuf>,
    #[command(flatten)]
    base: BaseArgs,
    /// Suppose that the triggers fired
    #[arg(long)]
    started: bool,
    /// Take whatever was not given as null
    #[arg(long)]
    assume_empty: bool,
    /// List only the legs that match, such as 'test os:windows !state:skipped'
    #[arg(long = "where", value_name = "FILTER", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Give every reason for every job, with its line
    #[arg(long)]
    why: bool,
    /// Show every leg against the usual events
    #[arg(long, group = "every_event")]
    grid: bool,
    /// List the legs that first run after the merge, and where the gates' files have drifted
    #[arg(long, group = "every_event")]
    blind_spots: bool,
    /// With the holes, list the gaps that are often deliberate
    #[arg(long, requires = "blind_spots")]
    gaps: bool,
    /// Print a first version of a gate's file
    #[arg(
        long,
        value_enum,
        value_name = "FILE",
        group = "every_event",
        conflicts_with = "format"
    )]
    draft: Option<DraftedFile>,
    /// candidate-legs.json, for the blind spots [default: the one beside the workflow folder]
    #[arg(long, value_name = "FILE", requires = "every_event")]
    legs: Option<PathBuf>,
    /// ci-lanes.json, for the blind spots [default: the one beside the workflow folder]
    #[arg(long, value_name = "FILE", requires = "every_event")]
    lanes: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DraftedFile {
    CandidateLegs,
    CiLanes,
}

fn event_names() -> impl TypedValueParser<Value = UsualEvent> {
    let value = |event: UsualEvent| {
        let is_githubs = UsualEvent::named(event.github_name()) == Some(event);
        PossibleValue::new(event.name()).aliases(is_githubs.then(|| event.github_name()))
    };
    PossibleValuesParser::new(UsualEvent::ALL.map(value))
        .try_map(|name| UsualEvent::named(&name).ok_or("no such event"))
}

pub fn run(args: &Args) -> CommandResult {
    let options = [&args.context, &args.file, &args.legs, &args.lanes];
    gate_io::check_one_stdin(args.workflows.iter().chain(options.into_iter().flatten()))?;
    let whole_folder = match &args.workflows[..] {
        [] => Some(
            workflow_files::checkout_folder()
                .ok_or("no .github/workflows is here or above. Name a workflow, or its folder.")?,
        ),
        [folder] if folder.join(".github/workflows").is_dir() => {
            Some(folder.join(".github/workflows"))
        }
        [folder] if folder.is_dir() => Some(folder.clone()),
        _ => None,
    };
    let home = whole_folder
        .clone()
        .or_else(|| workflow_files::folder_of(args.workflows.first()?));
    let question = question(args)?;
    let is_grid = args.grid || args.blind_spots || args.draft.is_some();
    let needs_change = !is_grid && (args.event.is_some() || args.context.is_none());
    let checkout = home.as_deref().and_then(workflow_files::checkout_of);
    let (head, change) = match checkout {
        Some(checkout) if needs_change => head_and_change(&checkout, &args.base)?,
        Some(checkout) => (Some(checkout.head()?), Change::default()),
        None if args.base.base.is_some() => {
            return Err("--base needs the workflows of a git checkout. Leave it out, or give the paths with --file.".into());
        }
        None => (None, Change::default()),
    };
    let (repository, folder) = match &whole_folder {
        Some(folder) => workflow_files::read_folder(folder, head.unwrap_or_default())?,
        None => read_named(&args.workflows, home.as_deref(), head)?,
    };
    if is_grid {
        let facts = question.constants(&repository)?;
        warn(&question.caveats(&folder));
        let repository = with_gate_files(repository, args, home.as_deref())?;
        return every_event(args, &repository, &folder, &facts, whole_folder.is_some());
    }
    let answer = question.answer(&repository, &change, &folder)?;
    diagnostics::show(&folder, &answer.run.errors);
    match args.format {
        Format::Json => terminal::print_json(&answer.report(&folder))?,
        Format::Text => terminal::print_blocks(text::run_blocks(&folder, &answer, args.why))?,
    }
    warn(&answer.caveats);
    // The process is about to end, and freeing these would take a twentieth of its time.
    std::mem::forget((repository, folder));
    Ok(answer.run.verdict() == Verdict::Accepted)
}

/// A clone that does not reach the base, as a shallow one may not, still has workflows to show.
fn head_and_change(
    checkout: &Checkout,
    base: &BaseArgs,
) -> Result<(Option<Repository>, Change), String> {
    match checkout.change(base, &[], |head| _ = head.github_workflows(&[])) {
        Ok((head, change)) => Ok((Some(head), change)),
        Err(problem) if base.base.is_some() => Err(problem),
        Err(problem) => {
            warn(&[format!("the change is unknown: {problem}")]);
            Ok((Some(checkout.head()?), Change::default()))
        }
    }
}

fn warn(caveats: &[String]) {
    for caveat in caveats {
        terminal::message(&format!("warning: {caveat}"));
    }
}

fn read_named(
    paths: &[PathBuf],
    home: Option<&Path>,
    head: Option<Repository>,
) -> Result<(Repository, WorkflowFolder), String> {
    let texts = paths.iter().map(|path| workflow_files::read(path));
    let (repository, folder) =
        workflow_files::with_callees(texts.collect::<Result<_, _>>()?, home, head)?;
    let real = |path: Option<PathBuf>| path?.canonicalize().ok();
    let is_elsewhere =
        |path: &PathBuf| real(workflow_files::folder_of(path)) != real(home.map(PathBuf::from));
    if folder
        .files
        .iter()
        .any(|file| file.callees().next().is_some())
        && paths.iter().any(is_elsewhere)
    {
        return Err(
            "these workflows call others, so they must be of one folder. Give each folder in turn."
                .into(),
        );
    }
    Ok((repository, folder))
}

fn question(args: &Args) -> Result<EventQuestion, String> {
    let value = |given: &String| match given.split_once('=') {
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Err(format!("--set {given} has no value. Write NAME=VALUE.")),
    };
    let mut question = EventQuestion {
        event: args.event,
        branch: args.branch.clone(),
        values: args.values.iter().map(value).collect::<Result<_, _>>()?,
        context: args
            .context
            .as_deref()
            .map(workflow_files::read)
            .transpose()?,
        started: args.started,
        assume_empty: args.assume_empty,
        filter: args.filter.clone().unwrap_or_default(),
        ..EventQuestion::default()
    };
    if let Some(path) = &args.file {
        question.read_paths(&workflow_files::read(path)?)?;
    }
    Ok(question)
}

fn with_gate_files(
    mut repository: Repository,
    args: &Args,
    home: Option<&Path>,
) -> Result<Repository, String> {
    for (key, named) in [
        (KnownPath::CANDIDATE_LEGS, &args.legs),
        (KnownPath::LANES, &args.lanes),
    ] {
        let beside = || {
            Some(home?.parent()?.join(Path::new(key).file_name()?)).filter(|path| path.is_file())
        };
        if let Some(path) = named
            .clone()
            .or_else(beside)
            .filter(|_| args.draft.is_none())
        {
            repository.set(key, workflow_files::read(&path)?);
        }
    }
    Ok(repository)
}

fn every_event(
    args: &Args,
    repository: &Repository,
    folder: &WorkflowFolder,
    facts: &RunFacts,
    is_whole: bool,
) -> CommandResult {
    let grid = folder.grid(facts);
    diagnostics::show(folder, &grid.errors);
    let is_accepted = Verdict::of(&grid.errors) == Verdict::Accepted;
    if let Some(file) = args.draft {
        if is_accepted {
            let draft = match file {
                DraftedFile::CandidateLegs => candidate_legs_draft(folder, &grid),
                DraftedFile::CiLanes => lanes_draft(folder, &grid),
            };
            terminal::print(&draft.map_err(|problem| problem + ".")?)?;
        }
        return Ok(is_accepted);
    }
    let report = repository
        .event_grid_report(folder, &grid, is_whole)
        .map_err(|error| error.to_string())?;
    match args.format {
        Format::Json => terminal::print_json(&report)?,
        Format::Text if args.grid => terminal::print_blocks(text::grid_blocks(&report))?,
        Format::Text => terminal::print_blocks(text::spot_blocks(&report, args.gaps))?,
    }
    Ok(is_accepted)
}
