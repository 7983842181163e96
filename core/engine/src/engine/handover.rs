//! The texts that a user takes back to the repository.

use fanout_matrix::{ENTRY_ID, OVERRIDE, as_override};
use fanout_syntax::{Severity, Verdict, counted};

use super::{Engine, KnownPath, Text};
use crate::overrides::place_override;
use crate::session::EXAMPLE_REMARK;

pub struct Handover {
    pub text: String,
    /// A sentence, if CI would reject the text or Fanout cannot say.
    pub warning: Option<String>,
}

/// Each error is a sentence that says why there is no text.
impl Engine {
    /// The `override:` key with its entries, to replace that line of the file.
    pub fn override_handover(&self) -> Result<Handover, String> {
        if !self.workspace().errors().is_empty() {
            return Err("The text cannot be read yet. Mend the first problem.".into());
        }
        let block = as_override(self.workspace()).ok_or("There is no entry yet.")?;
        let plan = self.plan(OVERRIDE);
        Ok(Handover {
            text: block.replacen(&format!("    {EXAMPLE_REMARK}\n"), "", 1),
            warning: warning(plan.verdict(), plan.errors.len(), "this override"),
        })
    }

    /// The matrix as it has been edited.
    pub fn matrix_handover(&self) -> Result<Handover, String> {
        let matrix = self.text(KnownPath::MATRIX).ok_or("There is no matrix.")?;
        Ok(self.handover_of(matrix.content.to_string()))
    }

    /// The matrix with the entries that are tried beside it as its override.
    pub fn matrix_with_override_handover(&self) -> Result<Handover, String> {
        let matrix = self.text(KnownPath::MATRIX).ok_or("There is no matrix.")?;
        let block = self.override_handover()?.text;
        let workflow = self.workspace().workflow(OVERRIDE);
        let Some(tried) = workflow.filter(|workflow| workflow.node.span.source == ENTRY_ID) else {
            return self.matrix_handover();
        };
        let lines = block.lines().skip(1);
        let lines = lines.map(|line| line.strip_prefix("    ").unwrap_or(line).to_owned());
        let (lines, entries) = (lines.collect::<Vec<_>>(), tried.node.items().len());
        let text = place_override(&matrix.name, &matrix.content, &lines, entries)?;
        Ok(self.handover_of(text))
    }

    /// The warning comes from reading the text that is handed over, by itself.
    fn handover_of(&self, text: String) -> Handover {
        let alone = Self::default().with(KnownPath::MATRIX, Text::yours("matrix.yaml", &*text));
        let checks = alone.checks();
        let errors = checks.count(Severity::Error);
        let warning = warning(checks.verdict(), errors, "this matrix");
        Handover { text, warning }
    }
}

fn warning(verdict: Verdict, errors: usize, subject: &str) -> Option<String> {
    let sentence = || format!("{}: {}.", verdict.on(subject), counted(errors, "error"));
    (verdict != Verdict::Accepted).then(sentence)
}
