use fanout_matrix::{Analysis, SAMPLE_DATE, Summary, Workspace};
use fanout_syntax::{Diagnostic, Severity, Span, VERSION, Verdict};

use crate::repository::Repository;
use crate::source_lookup::{Location, SourceLookup};

fanout_syntax::reports! {
    /// A sentence about a place.
    pub struct Remark {
        pub message: String,
        pub location: Location,
    }

    pub struct EditReport {
        pub location: Location,
        pub text: String,
    }

    pub struct FixReport {
        pub title: String,
        /// Whether it can be applied unseen. A guess at what was meant cannot.
        pub safe: bool,
        pub edits: Vec<EditReport>,
    }

    pub struct DiagnosticReport {
        pub severity: Severity,
        /// Stable, such as `unknown-project`.
        pub code: String,
        pub message: String,
        pub consequence: String,
        pub help: String,
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
        pub related: Vec<Remark>,
        pub fix: Option<FixReport>,
    }

    pub struct WorkflowCount {
        pub file: String,
        pub name: String,
        pub accepted: bool,
        pub verdict: Verdict,
        pub jobs: usize,
        pub gpu_jobs: usize,
    }

    pub struct CheckReport {
        pub version: u32,
        /// False if CI would reject any workflow, or if Fanout cannot say.
        pub accepted: bool,
        pub verdict: Verdict,
        pub workflows: Vec<WorkflowCount>,
        pub diagnostics: Vec<DiagnosticReport>,
        /// What was left unchecked, in a sentence.
        pub not_checked: Option<String>,
        /// The date of the built-in sample, if its definitions were used. Otherwise null.
        pub sample_date: Option<String>,
    }

    pub struct FixedReport {
        pub version: u32,
        /// The entry text if one was given, or else the matrix, with the safe fixes applied.
        pub text: String,
        pub applied: usize,
        /// The date of the built-in sample, if its definitions were used. Otherwise null.
        pub sample_date: Option<String>,
        /// What is left, placed in the new text.
        pub diagnostics: Vec<DiagnosticReport>,
    }
}

pub(super) fn sample_date(workspace: &Workspace) -> Option<String> {
    workspace.uses_sample().then(|| SAMPLE_DATE.into())
}

impl Remark {
    pub(crate) fn new(sources: &dyn SourceLookup, message: &str, span: Span) -> Self {
        Self {
            message: message.into(),
            location: Location::new(sources, span),
        }
    }
}

/// Diagnostics with their places as lines and columns.
pub fn diagnostic_reports(
    sources: &dyn SourceLookup,
    diagnostics: &[Diagnostic],
) -> Vec<DiagnosticReport> {
    let report = |diagnostic| DiagnosticReport::new(sources, diagnostic);
    diagnostics.iter().map(report).collect()
}

impl DiagnosticReport {
    fn new(sources: &dyn SourceLookup, diagnostic: &Diagnostic) -> Self {
        let Location {
            file,
            line,
            column,
            end_line,
            end_column,
        } = Location::new(sources, diagnostic.span);
        Self {
            severity: diagnostic.severity(),
            code: diagnostic.code.name().into(),
            message: diagnostic.message.clone(),
            consequence: diagnostic.code.consequence().into(),
            help: diagnostic.help.clone(),
            file,
            line,
            column,
            end_line,
            end_column,
            related: diagnostic
                .related
                .iter()
                .map(|(span, message)| Remark::new(sources, message, *span))
                .collect(),
            fix: diagnostic.fix.as_ref().map(|fix| FixReport {
                title: fix.title.clone(),
                safe: fix.safe,
                edits: fix
                    .edits
                    .iter()
                    .map(|edit| EditReport {
                        location: Location::new(sources, edit.span),
                        text: edit.text.clone(),
                    })
                    .collect(),
            }),
        }
    }
}

/// Applies the safe fixes to [`Repository::fix_target`], and says what is left.
pub fn fixed_report(mut repository: Repository) -> FixedReport {
    let applied = repository.fix();
    let workspace = repository.workspace();
    FixedReport {
        version: VERSION,
        text: match repository.text(repository.fix_target()) {
            Some(text) => text.content.to_string(),
            None => String::new(),
        },
        applied,
        sample_date: sample_date(workspace),
        diagnostics: diagnostic_reports(workspace, &repository.checks().analysis.diagnostics),
    }
}

/// One report for any number of files.
pub(crate) fn check_report<'a>(analyses: impl IntoIterator<Item = &'a Analysis>) -> CheckReport {
    let mut report = CheckReport {
        version: VERSION,
        accepted: true,
        verdict: Verdict::Accepted,
        workflows: Vec::new(),
        not_checked: None,
        sample_date: None,
        diagnostics: Vec::new(),
    };
    for Analysis {
        workspace,
        plans,
        diagnostics,
    } in analyses
    {
        report.verdict = report.verdict.and(Verdict::of(diagnostics));
        report.accepted = report.verdict == Verdict::Accepted;
        report.sample_date = report.sample_date.or(sample_date(workspace));
        report
            .diagnostics
            .extend(diagnostic_reports(workspace, diagnostics));
        for (workflow, (_, plan)) in workspace.runnable_workflows().zip(plans) {
            let (file, Summary { jobs, gpu_jobs, .. }) = (
                workspace.source(workflow.key.source).name.clone(),
                Summary::of(plan),
            );
            report.workflows.push(WorkflowCount {
                file,
                name: workflow.name.to_string(),
                accepted: plan.is_accepted(),
                verdict: plan.verdict(),
                jobs,
                gpu_jobs,
            });
        }
    }
    report
}

/// Joins the reports of several files, so that a caller need hold only one file at a time.
impl FromIterator<Self> for CheckReport {
    fn from_iter<Reports: IntoIterator<Item = Self>>(reports: Reports) -> Self {
        reports.into_iter().fold(check_report([]), |mut all, one| {
            all.accepted &= one.accepted;
            all.sample_date = all.sample_date.or(one.sample_date);
            all.verdict = all.verdict.and(one.verdict);
            all.workflows.extend(one.workflows);
            all.diagnostics.extend(one.diagnostics);
            all
        })
    }
}
