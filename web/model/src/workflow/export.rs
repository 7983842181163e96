//! The jobs of a workflow under the event on show, for other tools.

use std::rc::Rc;

use fanout_engine::{EventAnswer, markdown_text};
use fanout_syntax::Verdict;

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

    fn answer(&self) -> EventAnswer {
        EventAnswer {
            run: self.run.clone(),
            assumed: self.assumed.clone(),
            caveats: self.caveats.clone(),
        }
    }
}
