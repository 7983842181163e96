use std::path::PathBuf;

use fanout_core::RouteRequest;
use fanout_core::report::{LegGrid, LegGridCell, RequiredContext, RouteReport, RoutedLane};
use fanout_gates::{GateInput, read_event};
use fanout_syntax::listed;

use crate::CommandResult;
use crate::gate_io::{self, block, table};
use crate::terminal::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// ci-tier.json
    #[arg(long, value_name = "FILE")]
    tier: PathBuf,
    /// ci-impact.json
    #[arg(long, value_name = "FILE")]
    impact: PathBuf,
    /// ci-lanes.json; without it, only the tier and the selectors are given
    #[arg(long, value_name = "FILE")]
    lanes: Option<PathBuf>,
    /// The event as JSON, such as {"name": "push"}; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present = "blind_spots")]
    event: Option<PathBuf>,
    /// Changed paths, `git diff --name-status`, `git status --short` or a diff [default: unknown]
    #[arg(long, value_name = "DIFF")]
    file: Option<PathBuf>,
    /// Conclusions by context as JSON, to learn whether they allow the merge
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// candidate-legs.json, for the blind spots of the cut
    #[arg(long, value_name = "FILE")]
    legs: Option<PathBuf>,
    /// List what the rules leave unchecked, whatever the event
    #[arg(long, requires = "lanes")]
    blind_spots: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> CommandResult {
    let (request, event_note) = request(args)?;
    let mut report = fanout_core::route(&request).map_err(|error| error.to_string())?;
    report.notes.extend(event_note);
    for note in &report.notes {
        terminal::message(&format!("note: {note}"));
    }
    match args.format {
        Format::Json => terminal::print_json(&report),
        Format::Text if args.blind_spots => {
            let spots = gate_io::spot_blocks(&report.blind_spots);
            terminal::print_blocks([grid(&report.grid)].into_iter().chain(spots))
        }
        Format::Text => {
            // Without the candidate legs, every leg that the cut covers would look like a hole.
            let hint = args
                .legs
                .as_ref()
                .map(|_| gate_io::spot_hint(&report.blind_spots));
            let lanes = report.lanes.iter().map(lane);
            let blocks = [selectors(&report), contexts(&report)]
                .into_iter()
                .chain(lanes);
            terminal::print_blocks(blocks.chain(hint).chain([answer(&report)]))
        }
    }?;
    Ok(true)
}

/// Also gives the note about unknown keys of the event.
fn request(args: &Args) -> Result<(RouteRequest, Option<String>), String> {
    let optional = [
        &args.lanes,
        &args.event,
        &args.file,
        &args.results,
        &args.legs,
    ];
    gate_io::check_one_stdin(
        optional
            .into_iter()
            .flatten()
            .chain([&args.tier, &args.impact]),
    )?;
    let mut request = RouteRequest::default();
    request.tier = gate_io::read(&args.tier)?;
    request.impact = gate_io::read(&args.impact)?;
    request.lanes = gate_io::read_given(&args.lanes)?;
    request.diff = gate_io::read_given(&args.file)?;
    request.results = gate_io::read_given(&args.results)?;
    request.legs = gate_io::read_given(&args.legs)?;
    let mut note = None;
    match gate_io::read_given(&args.event)? {
        Some(file) => {
            (request.event, note) = read_event(GateInput::new(&file.name, &file.text))
                .map_err(|error| error.to_string())?
        }
        None => request.event.name = "push".to_owned(),
    }
    Ok((request, note))
}

fn selectors(report: &RouteReport) -> Vec<String> {
    let set = report
        .selector_causes
        .iter()
        .map(|cause| ["set", &cause.selector, &cause.reason]);
    let unset = report.selectors.iter().filter(|selector| !selector.1);
    let rows = set.chain(unset.map(|selector| ["not set", &selector.0, ""]));
    table(&format!("Selectors: {}", report.mode_reason), rows)
}

fn contexts(report: &RouteReport) -> Vec<String> {
    let heading = format!("Contexts: {}", report.owes);
    let state = |owed| if owed { "owed" } else { "not owed" };
    if report.may_merge.is_some() {
        let result = |one: &RequiredContext| {
            one.problem
                .clone()
                .or(one.result.clone())
                .unwrap_or_default()
        };
        let row =
            |one: &RequiredContext| [state(one.owed).to_owned(), one.name.clone(), result(one)];
        return table(&heading, report.contexts.iter().map(row));
    }
    let names = |owed: bool| {
        let names = report
            .contexts
            .iter()
            .filter(|one| one.owed == owed)
            .map(|one| &one.name);
        let names = listed(names, "and");
        (!names.is_empty()).then(|| format!("{:8}  {names}", state(owed)))
    };
    block(&heading, [true, false].into_iter().filter_map(names))
}

fn lane(lane: &RoutedLane) -> Vec<String> {
    let live = if lane.live { "live" } else { "not live" };
    let rows = lane.legs.iter().map(|leg| {
        [
            if leg.builds { "builds" } else { "not built" },
            &leg.name,
            &leg.reason,
        ]
    });
    table(
        &format!("{} is {live}: {}", lane.workflow, lane.reason),
        rows,
    )
}

fn answer(report: &RouteReport) -> Vec<String> {
    let lines = [report.summary.as_str(), &report.tier_reason].into_iter();
    lines
        .chain(report.cut_notice())
        .chain(report.merge_notice())
        .map(str::to_owned)
        .collect()
}

fn grid(grid: &LegGrid) -> Vec<String> {
    let headings = ["Leg"]
        .into_iter()
        .chain(grid.events.iter().map(String::as_str))
        .chain(["Cut"]);
    let mut rows = vec![headings.map(str::to_owned).collect::<Vec<_>>()];
    for row in &grid.rows {
        let name = format!("{} / {}", row.workflow, row.leg);
        let cells = row.cells.iter().map(LegGridCell::label);
        rows.push(
            [name]
                .into_iter()
                .chain(cells)
                .chain([row.cut_label().to_owned()])
                .collect(),
        );
    }
    terminal::aligned(&rows)
}
