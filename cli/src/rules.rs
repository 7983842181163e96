//! The branch's rules, as the user gives them.

use std::path::PathBuf;

use fanout_actions::MergeRules;
use fanout_engine::{KnownPath, Repository, Text};
use fanout_syntax::limits::INPUT_BYTES;
use fanout_syntax::{Source, SourceId};

use crate::{files, terminal};

#[derive(clap::Args)]
pub struct RulesArgs {
    /// The branch's required checks: GitHub's answer to rules/branches/BRANCH or branches/BRANCH, or a ruleset
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
}

impl RulesArgs {
    pub fn read(&self) -> Result<Vec<Text>, String> {
        let read = |path: &PathBuf| {
            let text = files::read_text(path, INPUT_BYTES)?;
            let source = Source::new(SourceId::default(), files::name_of(path), text);
            MergeRules::read(&source, "").map_err(|error| {
                let place = source.locate(error.span.start);
                format!("{place}: {}. {}", error.message, error.help)
            })?;
            Ok(Text::yours(&source.name, source.text))
        };
        self.rules.iter().map(read).collect()
    }
}

pub fn with(rules: &[Text], mut repository: Repository) -> Repository {
    (rules.iter()).for_each(|text| repository.append(KnownPath::RULES, text.clone()));
    repository
}

/// Says how to get the rules, if none were read.
pub fn offer(repository: &Repository) {
    if let Some(commands) = repository.rules_commands() {
        terminal::message(
            "To judge the required checks, run these and add --rules rules.json --rules branch.json:",
        );
        commands
            .iter()
            .for_each(|command| terminal::message(&format!("  {command}")));
    }
}
