//! The texts that a user takes back to the repository. Each error is a sentence that says why there is none.

use fanout_engine::{KnownPath, Repository, Text, place_override};
use fanout_matrix::{ENTRY_ID, OVERRIDE, SAMPLE, as_override};
use fanout_syntax::{Severity, Verdict, counted};

use crate::session::{EXAMPLE_REMARK, InputSet};

const NO_ENTRY: &str = "There is no entry yet.";

pub struct CopyableText {
    pub text: String,
    /// A sentence, if CI would reject the text or Fanout cannot say.
    pub warning: Option<String>,
}

/// The `override:` key with its entries, to replace that line of the file.
pub fn copyable_override(repository: &Repository) -> Result<CopyableText, String> {
    if !repository.workspace().errors().is_empty() {
        return Err("The text cannot be read yet. Mend the first problem.".into());
    }
    let block = as_override(repository.workspace()).ok_or(NO_ENTRY)?;
    let plan = repository.plan(OVERRIDE);
    Ok(CopyableText {
        text: block.replacen(&format!("    {EXAMPLE_REMARK}\n"), "", 1),
        warning: warning(plan.verdict(), plan.errors.len(), "this override"),
    })
}

impl InputSet {
    /// The matrix as it has been edited, with the line endings that it was loaded with.
    pub fn matrix_to_save(&self) -> CopyableText {
        checked_matrix(
            self.text_to_save(KnownPath::MATRIX)
                .unwrap_or(SAMPLE.into()),
        )
    }

    /// The same for any file, with no check.
    pub fn text_to_save(&self, path: &str) -> Option<String> {
        let file = self.file(path)?;
        Some(
            file.text
                .replace('\n', if file.is_crlf { "\r\n" } else { "\n" }),
        )
    }
}

/// The matrix with the entries that are tried beside it as its override.
pub fn matrix_with_override(repository: &Repository) -> Result<CopyableText, String> {
    let matrix = repository
        .text(KnownPath::MATRIX)
        .ok_or("There is no matrix.")?;
    let block = copyable_override(repository)?.text;
    let workflow = repository.workspace().workflow(OVERRIDE);
    let Some(tried) = workflow.filter(|workflow| workflow.node.span.source == ENTRY_ID) else {
        return Err(NO_ENTRY.into());
    };
    let lines = block.lines().skip(1);
    let lines = lines.map(|line| line.strip_prefix("    ").unwrap_or(line).to_owned());
    let (lines, entries) = (lines.collect::<Vec<_>>(), tried.node.items().len());
    let text = place_override(&matrix.name, &matrix.content, &lines, entries)?;
    Ok(checked_matrix(text))
}

/// The warning comes from reading the very text that is handed over.
fn checked_matrix(text: String) -> CopyableText {
    let alone = Repository::default().with(KnownPath::MATRIX, Text::yours("matrix.yaml", &*text));
    let checks = alone.checks();
    let errors = checks.count(Severity::Error);
    let warning = warning(checks.verdict(), errors, "this matrix");
    CopyableText { text, warning }
}

fn warning(verdict: Verdict, errors: usize, subject: &str) -> Option<String> {
    let sentence = || format!("{}: {}.", verdict.on(subject), counted(errors, "error"));
    (verdict != Verdict::Accepted).then(sentence)
}
