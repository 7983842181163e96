use std::fs;

use fanout_engine::{KnownPath, TestReport};

use crate::checkout::Checkout;
use crate::{CommandResult, files, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Write a first .github/fanout.yml from what runs today; if there is one, print it instead
    #[arg(long, conflicts_with = "format")]
    draft: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> CommandResult {
    const FILE: &str = KnownPath::SCENARIOS;
    let checkout = Checkout::find_or_repository()?;
    let (head, path) = (checkout.head()?, checkout.root.join(FILE));
    if args.draft {
        let draft = head.draft_scenarios()?;
        if head.has(FILE) == Some(true) || path.exists() {
            terminal::print(&draft)?;
            terminal::message(&format!(
                "{FILE} is left as it is. Copy the scenarios that you want into it."
            ));
        } else {
            let folder = checkout.root.join(".github");
            fs::create_dir_all(&folder)
                .map_err(|why| format!("{} cannot be made: {why}.", folder.display()))?;
            files::write_atomically(&path, |file| file.write_all(draft.as_bytes()))?;
            terminal::message(&format!(
                "Wrote {}. Keep what must stay true, and run `fanout test`.",
                path.display()
            ));
        }
        return Ok(true);
    }
    let report = head.test_scenarios().transpose()?;
    let report = (report.filter(|report| !report.scenarios.is_empty())).ok_or(format!(
        "there is no scenario in {FILE}. `fanout test --draft` writes some."
    ))?;
    match args.format {
        Format::Text => terminal::print_lines(lines(&report)),
        Format::Json => terminal::print_json(&report),
    }?;
    Ok(report.passed)
}

fn lines(report: &TestReport) -> Vec<String> {
    let mut lines = Vec::new();
    for scenario in &report.scenarios {
        let mark = if scenario.failures.is_empty() {
            "ok  "
        } else {
            "FAIL"
        };
        lines.push(format!("{mark}  {}", scenario.name));
        let details = scenario.failures.iter().flat_map(|failure| failure.lines());
        lines.extend(details.map(|line| format!("      {line}")));
    }
    lines.push(report.summary.clone());
    lines
}
