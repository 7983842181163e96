mod text;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fanout_actions::{RunFacts, UsualEvent, WorkflowFolder};
use fanout_engine::{KnownPath, Repository, actions_report, candidate_legs_draft, lanes_draft};
use fanout_gates::{ChangedPaths, GateInput};
use fanout_syntax::limits::INPUT_BYTES;
use fanout_syntax::{Verdict, excerpt, listed};

use crate::terminal::Format;
use crate::{CommandResult, diagnostics, files, gate_io, terminal, workflow_files};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("every_event").conflicts_with_all(["event", "started", "why"]))]
pub struct Args {
    /// Workflow files, or one folder of them; - is standard input [default: the checkout's .github/workflows]
    #[arg(value_name = "WORKFLOW")]
    workflows: Vec<PathBuf>,
    /// The event [default: pull-request, unless --context is given]
    #[arg(long, value_parser = event_names())]
    event: Option<UsualEvent>,
    /// The default branch [default: the one that the filters name most]
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Give a value that a job waits for, such as needs.plan.outputs.matrix='["a"]' or vars.DEPLOY=true
    #[arg(long = "set", value_name = "NAME=VALUE")]
    values: Vec<String>,
    /// JSON with any of github, inputs, vars, outputs and results
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// The changed paths, in any form that git prints; - is standard input
    #[arg(long, value_name = "PATHS")]
    file: Option<PathBuf>,
    /// Suppose that the triggers fired
    #[arg(long)]
    started: bool,
    /// Take whatever was not given as null
    #[arg(long)]
    assume_empty: bool,
    /// Give every reason for every job, with its line
    #[arg(long)]
    why: bool,
    /// Show every leg against the usual events
    #[arg(long, group = "every_event")]
    grid: bool,
    /// List the legs that first run after the merge, and where the gates' files have drifted
    #[arg(long, group = "every_event")]
    blind_spots: bool,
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
    let (repository, folder) = match &whole_folder {
        Some(folder) => workflow_files::read_folder(folder)?,
        None => read_named(&args.workflows, home.as_deref())?,
    };
    let facts = facts(args)?;
    warn_of_misspelt_values(args, &folder);
    if args.grid || args.blind_spots || args.draft.is_some() {
        let repository = with_gate_files(repository, args, home.as_deref())?;
        return every_event(args, &repository, &folder, &facts, whole_folder.is_some());
    }
    let run = folder.run(&facts);
    diagnostics::show(&folder, &run.errors);
    match args.format {
        Format::Json => terminal::print_json(&actions_report(&folder, &run))?,
        Format::Text => terminal::print_blocks(text::run_blocks(&folder, &run, args.why))?,
    }
    if facts.event == Some(UsualEvent::PullRequest) {
        point_to_mirrored_pull_requests(&folder);
    }
    Ok(run.verdict() == Verdict::Accepted)
}

fn warn_of_misspelt_values(args: &Args, folder: &WorkflowFolder) {
    for (name, _) in args.values.iter().filter_map(|given| given.split_once('=')) {
        if let Some(word) = folder.unwritten_word(name) {
            terminal::message(&format!(
                "warning: --set {name}: no workflow has the word {}. Check its spelling.",
                excerpt(word)
            ));
        }
    }
}

/// CCCL's real checks start on no `pull_request` event, so that answer alone would mislead.
fn point_to_mirrored_pull_requests(folder: &WorkflowFolder) {
    let mirrored = folder.asked().iter();
    let names: Vec<_> = mirrored
        .filter(|file| file.builds_mirrored_pull_requests())
        .map(|file| &file.file_name)
        .collect();
    if !names.is_empty() {
        terminal::message(&format!(
            "note: a push to pull-request/N starts {}. For those jobs, give --event branch --set github.ref_name=pull-request/1",
            listed(names, "and")
        ));
    }
}

fn read_named(
    paths: &[PathBuf],
    home: Option<&Path>,
) -> Result<(Repository, WorkflowFolder), String> {
    let texts = paths.iter().map(|path| workflow_files::read(path));
    let (repository, folder) =
        workflow_files::with_callees(texts.collect::<Result<_, _>>()?, home)?;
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

fn facts(args: &Args) -> Result<RunFacts, String> {
    let mut facts = RunFacts::default();
    facts.event = args
        .event
        .or(args.context.is_none().then_some(UsualEvent::PullRequest));
    facts.branch.clone_from(&args.branch);
    (facts.started, facts.assume_empty) = (args.started, args.assume_empty);
    if let Some(path) = &args.context {
        let json = files::read_text(path, INPUT_BYTES)?;
        facts
            .add_context(&json)
            .map_err(|problem| format!("{}: {problem}.", files::name_of(path)))?;
    }
    if let Some(path) = &args.file {
        let (name, text) = (files::name_of(path), files::read_text(path, INPUT_BYTES)?);
        let changed =
            ChangedPaths::read(GateInput::new(&name, &text)).map_err(|error| error.to_string())?;
        facts.paths = Some(
            changed
                .sorted_paths()
                .into_iter()
                .map(String::from)
                .collect(),
        );
    }
    for given in &args.values {
        let (name, value) = given
            .split_once('=')
            .ok_or_else(|| format!("--set {given} has no value. Write NAME=VALUE."))?;
        facts
            .give(name, value)
            .map_err(|problem| format!("--set: {problem}."))?;
    }
    Ok(facts)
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
        Format::Text => terminal::print_blocks(text::spot_blocks(&report))?,
    }
    Ok(is_accepted)
}
