//! What `check` says of a whole repository, of a matrix, or of some workflows.

use std::rc::Rc;

use fanout_actions::WorkflowFolder;
use fanout_syntax::{Code, Diagnostic, Severity, Source, Verdict, apply_fixes, counted, listed};

use crate::change::Change;
use crate::document_kind::{DocumentKind, KnownPath};
use crate::judgement::Judgement;
use crate::report::{CheckReport, check_report, diagnostic_reports};
use crate::repository::{CheckedWorkflows, Checks, Repository};
use crate::source_lookup::SourceLookup;

/// What every check of a workflow adds.
pub(crate) const STEPS_NOT_CHECKED: &str = "Fanout does not check steps: actionlint and zizmor do.";

pub struct Check {
    pub judgement: Judgement,
    matrix: Option<Rc<Checks>>,
    workflows: Option<Rc<CheckedWorkflows>>,
}

/// The findings of a matrix, or of some workflows.
pub struct CheckPart<'a> {
    pub sources: &'a dyn SourceLookup,
    pub diagnostics: &'a [Diagnostic],
    /// The same less the routine notes, which are shown only on request.
    pub notable: &'a [Diagnostic],
    /// The files and their counts, and what was not checked.
    pub tally: String,
}

impl Check {
    /// Every document of the repository.
    pub fn of(repository: &Repository) -> Self {
        let workflows = Some(repository.checked_workflows().clone());
        Self {
            judgement: Judgement::of(repository, &Change::default()),
            matrix: (repository.text(KnownPath::MATRIX)).map(|_| repository.checks().clone()),
            workflows: workflows.filter(|checked| {
                !checked.folder.files.is_empty() || !checked.diagnostics.is_empty()
            }),
        }
    }

    /// The matrix and the entries beside it. A workflow that was given in the matrix's place is checked as one.
    pub fn of_matrix(repository: &Repository) -> Self {
        let text = repository.text(KnownPath::MATRIX);
        let kind = text.and_then(|text| DocumentKind::of(&text.name, &text.content));
        if kind == Some(DocumentKind::Workflow) && repository.text(KnownPath::ENTRY).is_none() {
            return Self::of_workflows(
                repository,
                repository.github_workflows(&[KnownPath::MATRIX]),
            );
        }
        let (mut judgement, checks) = (Judgement::default(), repository.checks().clone());
        judgement.add_read("the matrix", checks.verdict());
        Self {
            judgement,
            matrix: Some(checks),
            workflows: None,
        }
    }

    /// `folder` holds some of the repository's workflows.
    pub fn of_workflows(repository: &Repository, folder: WorkflowFolder) -> Self {
        let (mut judgement, checked) = (Judgement::default(), repository.check_workflows(folder));
        if !checked.folder.files.is_empty() {
            judgement.add_read("the workflows", Verdict::of(&checked.diagnostics));
        }
        Self {
            judgement,
            matrix: None,
            workflows: Some(Rc::new(checked)),
        }
    }

    pub fn parts(&self) -> Vec<CheckPart<'_>> {
        let matrix = self.matrix.iter().map(|checks| {
            let (workspace, all) = (&checks.analysis.workspace, &checks.analysis.diagnostics);
            let names = workspace.inputs().map(|input| &input.source.name);
            CheckPart {
                sources: workspace,
                diagnostics: all,
                notable: &checks.notable,
                tally: tally(&listed(names, "with"), all),
            }
        });
        let workflows = self.workflows.iter().map(|checked| {
            let subject = match checked.folder.asked() {
                [file] => file.source.name.clone(),
                files => counted(files.len(), "workflow"),
            };
            let counts = tally(&subject, &checked.diagnostics);
            CheckPart {
                sources: &*checked.folder,
                diagnostics: &checked.diagnostics,
                notable: &checked.diagnostics,
                tally: format!("{counts} {STEPS_NOT_CHECKED}"),
            }
        });
        matrix.chain(workflows).collect()
    }

    /// Each workflow that has safe fixes, with its mended text and how many were applied.
    pub fn mended_workflows(&self) -> Vec<(&Source, String, usize)> {
        let Some(checked) = &self.workflows else {
            return Vec::new();
        };
        let mended = checked.folder.asked().iter().map(|file| {
            let own =
                (checked.diagnostics.iter()).filter(|found| found.span.source == file.source.id);
            let safe = own.flat_map(|found| &found.fix).filter(|fix| fix.safe);
            let (text, applied) = apply_fixes(&file.source.text, safe);
            (&file.source, text, applied)
        });
        mended.filter(|mended| mended.2 > 0).collect()
    }

    /// Whether a ruleset or `.github/fanout.yml` cannot be read.
    pub fn has_invalid_rules(&self) -> bool {
        let mut all = self
            .workflows
            .iter()
            .flat_map(|checked| &checked.diagnostics);
        all.any(|found| matches!(found.code, Code::InvalidRules | Code::InvalidScenario))
    }

    pub fn has_warnings(&self) -> bool {
        let mut all = self.parts().into_iter().flat_map(|part| part.diagnostics);
        all.any(|found| found.severity() == Severity::Warning)
    }

    pub fn report(&self) -> CheckReport {
        let mut report = check_report(self.matrix.iter().map(|checks| &checks.analysis));
        if let Some(checked) = &self.workflows {
            let found = diagnostic_reports(&*checked.folder, &checked.diagnostics);
            report.diagnostics.extend(found);
        }
        report.verdict = self.judgement.verdict();
        report.accepted = report.verdict == Verdict::Accepted;
        let unchecked: Vec<_> = (self.judgement.reasons().chain(self.judgement.losses()))
            .chain(self.workflows.as_ref().map(|_| STEPS_NOT_CHECKED))
            .collect();
        report.not_checked = (!unchecked.is_empty()).then(|| unchecked.join(" "));
        report
    }
}

fn tally(subject: &str, diagnostics: &[Diagnostic]) -> String {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| {
        let all = diagnostics.iter();
        match all.filter(|found| found.severity() == severity).count() {
            0 => format!("no {}s", severity.name()),
            count => counted(count, severity.name()),
        }
    });
    format!("{subject}: {errors}, {warnings}.")
}
