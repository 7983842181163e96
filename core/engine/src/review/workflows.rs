//! A row for each workflow that changed.

use fanout_syntax::{counted, listed};

use super::section::{JobSet, JobSign, ReviewRow, ReviewSection};
use crate::diff::{MatrixDiff, MatrixWorkflowDiff};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

pub(super) fn section(matrix: &MatrixDiff, head: &Repository, base: &Repository) -> ReviewSection {
    let mut rows: Vec<_> = matrix.differing().map(row).collect();
    // Like changes often repeat from one workflow to the next.
    for at in (1..rows.len()).rev() {
        let is_same = |row: &&ReviewRow| row.details.len() > 1 && row.details == rows[at].details;
        if let Some(earlier) = rows[..at].iter().find(is_same) {
            rows[at].details = vec![format!("as in {}", earlier.label)];
        }
    }
    let has_matrix = |side: &Repository| side.text(KnownPath::MATRIX).is_some();
    let same = matrix
        .workflows
        .iter()
        .filter(|workflow| !workflow.differs() && workflow.new.job_count() > 0);
    let same = listed(same.map(|workflow| &workflow.name), "and");
    let summary = match (has_matrix(base), has_matrix(head)) {
        (false, _) => "The matrix is new.".into(),
        (_, false) => "The matrix is deleted.".into(),
        _ if !head.differs_from(base, KnownPath::MATRIX) && rows.is_empty() => {
            "The matrix is unchanged.".into()
        }
        _ if rows.is_empty() => {
            "The matrix is edited, and every workflow has the same jobs.".into()
        }
        _ if same.is_empty() => format!("{} changed.", counted(rows.len(), "workflow")),
        _ => format!(
            "{} changed, and not {same}.",
            counted(rows.len(), "workflow")
        ),
    };
    ReviewSection {
        id: "workflows",
        title: "Workflows".into(),
        summary,
        rows,
        snippet: None,
    }
}

fn row(workflow: &MatrixWorkflowDiff) -> ReviewRow {
    let groups = |is_changed| {
        let all = workflow.diff.changes.iter();
        all.filter(move |group| group.is_same_job == is_changed)
    };
    let added = |is_changed| groups(is_changed).flat_map(|group| group.added.iter().copied());
    let removed = groups(false).flat_map(|group| group.removed.iter().copied());
    let mut jobs = vec![
        JobSet::new(JobSign::Removed, &workflow.old, removed),
        JobSet::new(JobSign::Added, &workflow.new, added(false)),
        JobSet::new(JobSign::Changed, &workflow.new, added(true)),
    ];
    jobs.retain(|set| !set.indices.is_empty());
    jobs.iter_mut().for_each(|set| set.indices.sort());
    ReviewRow {
        label: workflow.name.to_string(),
        text: workflow.summary(),
        details: workflow.diff.brief_changes(),
        jobs,
    }
}

pub(super) fn unreadable_base(base: &Repository) -> Option<String> {
    let workspace = base.workspace();
    let error = workspace.errors().into_iter().next()?;
    Some(format!(
        "The base cannot be read, so what the change adds and removes is unknown, and every warning is shown. {}: {}.",
        workspace.locate(error.span),
        error.message
    ))
}
