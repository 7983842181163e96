//! The jobs of a workflow under the event on show, for other tools.

use std::rc::Rc;

use fanout_actions::{CHANGED_PATHS, Scenario};
use fanout_engine::{EventAnswer, KnownPath, markdown_text};
use fanout_syntax::{Verdict, grouped};

use super::preview::WorkflowPreview;

impl WorkflowPreview {
    /// As `fanout actions --json` prints it.
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.answer().report(&self.folder))
            .expect("a report can be written")
            + "\n"
    }

    pub fn csv(self: &Rc<Self>) -> String {
        let verdict = Some(self.verdict()).filter(|verdict| *verdict != Verdict::Accepted);
        self.sheet().csv(
            verdict
                .map(|verdict| verdict.on("this workflow"))
                .as_deref(),
        )
    }

    pub fn markdown(self: &Rc<Self>) -> String {
        format!(
            "{}\n\n{}",
            markdown_text(&self.answer().summary()),
            self.sheet().markdown()
        )
    }

    /// The event on show for `.github/fanout.yml`: one more item, or a whole file if the repository
    /// has none. The error is a sentence.
    pub fn scenario(&self) -> Result<String, String> {
        let event =
            (self.facts.event).ok_or("A scenario takes only the usual events. Pick one.")?;
        if self.verdict() != Verdict::Accepted {
            return Err("A workflow with an error makes no scenario. Mend it first.".into());
        }
        let known = self
            .facts
            .checkout
            .as_ref()
            .and_then(|known| known.files.as_ref());
        let files = self.facts.paths.as_ref().or(known);
        let given = self
            .asked
            .values
            .iter()
            .filter(|(name, _)| name != CHANGED_PATHS);
        let last = |(name, mut values): (String, Vec<String>)| Some((name, values.pop()?));
        let scenario = Scenario {
            name: format!("{} on {}", self.folder.files[0].file_name, self.occasion()),
            event,
            paths: files.map(|files| files.iter().map(|file| file.path.clone()).collect()),
            values: grouped(given.cloned())
                .into_iter()
                .filter_map(last)
                .collect(),
            expectations: Vec::new(),
        };
        let item = self.repository.scenario_yaml(scenario, &self.folder)?;
        Ok(match self.repository.text(KnownPath::SCENARIOS) {
            Some(_) => item,
            None => format!("version: 1\nscenarios:\n{item}"),
        })
    }

    fn answer(&self) -> EventAnswer {
        EventAnswer {
            run: self.run.clone(),
            assumed: self.assumed.clone(),
            caveats: self.caveats.clone(),
        }
    }
}
