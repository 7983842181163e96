use std::path::PathBuf;

use fanout_core::CutRequest;
use fanout_core::report::{CutLeg, CutReport};
use fanout_syntax::limits::EVIDENCE_BYTES;

use crate::CommandResult;
use crate::gate_io::{self, block, table};
use crate::terminal::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// candidate-legs.json
    #[arg(long, value_name = "FILE")]
    legs: PathBuf,
    /// The candidate: the release pull request's base commit, in full
    #[arg(long)]
    sha: String,
    /// The output of `gh api` or `gh run view --json`; - is standard input. Give none to be told how to collect it
    evidence: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> CommandResult {
    let report = fanout_core::cut(&request(args)?).map_err(|error| error.to_string())?;
    for warning in &report.warnings {
        terminal::message(&format!("warning: {warning}"));
    }
    match args.format {
        Format::Json => terminal::print_json(&report),
        Format::Text => terminal::print_blocks(blocks(&report)),
    }?;
    Ok(report.green)
}

fn request(args: &Args) -> Result<CutRequest, String> {
    gate_io::check_one_stdin(args.evidence.iter().chain([&args.legs]))?;
    let mut request = CutRequest::default();
    request.legs = gate_io::read(&args.legs)?;
    request.sha = args.sha.clone();
    let mut bytes = 0;
    for path in &args.evidence {
        let file = gate_io::read_up_to(path, EVIDENCE_BYTES)?;
        bytes += file.text.len();
        request.evidence.push(file);
        if bytes > EVIDENCE_BYTES {
            // Enough for the core to refuse, so the rest need not fill the memory.
            break;
        }
    }
    Ok(request)
}

fn blocks(report: &CutReport) -> Vec<Vec<String>> {
    let runs = report.passed_over.iter().map(|run| {
        [
            &run.run,
            run.workflow.as_deref().unwrap_or("any workflow"),
            &run.reason,
        ]
    });
    let workflow = |legs: &[CutLeg]| {
        table(
            &legs[0].workflow,
            legs.iter()
                .map(|leg| [leg.state.name(), &leg.job, &leg.reason]),
        )
    };
    let collect = report
        .collect
        .iter()
        .filter(|_| !report.green)
        .flat_map(|command| command.lines());
    let caution = report.dispatch_notice().map(|notice| format!("# {notice}"));
    let mut blocks = vec![table("Passed over", runs)];
    blocks.extend(
        report
            .legs
            .chunk_by(|one, next| one.workflow == next.workflow)
            .map(workflow),
    );
    blocks.extend([
        block(
            "To dispatch what is missing",
            report.dispatch.iter().cloned().chain(caution),
        ),
        block("To wait for what is running", report.watch.clone()),
        block("To collect the evidence", collect.map(str::to_owned)),
        vec![report.summary.clone()],
    ]);
    blocks
}
