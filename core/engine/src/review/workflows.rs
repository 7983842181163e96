//! A row for each workflow that changed, and for `compile_time` and `sass`.

use fanout_matrix::{Section, SectionJob};
use fanout_syntax::{Order, counted, listed, thousands};
use rustc_hash::FxHashMap;

use super::section::{JobSet, JobSign, ReviewRow, ReviewSection};
use crate::diff::{MatrixDiff, MatrixWorkflowDiff};
use crate::document_kind::KnownPath;
use crate::report::SectionJobReport;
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
    rows.extend(
        Section::ALL
            .into_iter()
            .filter_map(|section| section_row(section, base, head)),
    );
    let summary = match (has_matrix(base), has_matrix(head)) {
        (false, _) => "The matrix is new.".into(),
        (_, false) => "The matrix is deleted.".into(),
        _ if !head.differs_from(base, KnownPath::MATRIX) && rows.is_empty() => {
            "The matrix is unchanged.".into()
        }
        _ if rows.is_empty() => {
            "The matrix is edited, and every workflow has the same jobs.".into()
        }
        _ if matrix.workflows.iter().any(|one| !one.diff.is_known()) => {
            "Some have errors, so their jobs are unknown.".into()
        }
        _ => format!(
            "The jobs of {} change.",
            listed(rows.iter().map(|row| &row.label), "and")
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
    jobs.iter_mut()
        .for_each(|set| set.indices.order_by(Ord::cmp));
    ReviewRow {
        label: workflow.name.to_string(),
        text: workflow.summary(),
        details: workflow.diff.brief_changes(),
        jobs,
    }
}

/// Items are the same job when they have the same id.
fn section_row(section: Section, base: &Repository, head: &Repository) -> Option<ReviewRow> {
    let [old, new] = [base, head].map(|side| {
        let mut jobs = side.workspace().matrix.section_jobs();
        jobs.retain(|job| job.section == section);
        jobs
    });
    let by_id = |jobs: &[SectionJob]| -> FxHashMap<String, String> {
        jobs.iter()
            .map(|job| (job.id.clone(), job.definition.clone()))
            .collect()
    };
    let (before, after) = (by_id(&old), by_id(&new));
    let line = |verb: &str, job: &SectionJob| {
        format!("{verb} {}", SectionJobReport::from(job.clone()).label())
    };
    let of_new = new.iter().filter_map(|job| match before.get(&job.id) {
        None => Some(line("adds", job)),
        Some(earlier) => (*earlier != job.definition).then(|| line("changes", job)),
    });
    let gone = old.iter().filter(|job| !after.contains_key(&job.id));
    let details: Vec<_> = of_new.chain(gone.map(|job| line("removes", job))).collect();
    (!details.is_empty()).then(|| ReviewRow {
        label: section.name().into(),
        text: match old.len() == new.len() {
            true => format!("still {}", counted(new.len(), "job")),
            false => format!(
                "{}, from {}",
                counted(new.len(), "job"),
                thousands(old.len())
            ),
        },
        details,
        ..ReviewRow::default()
    })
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
