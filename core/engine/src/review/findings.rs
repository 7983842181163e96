//! The errors of the head, and the warnings and blind spots that the change introduces.

use fanout_gates::BlindSpot;
use fanout_matrix::Workspace;
use fanout_syntax::{Code, Diagnostic, Order, Severity, counted, listed};
use rustc_hash::FxHashMap;

use super::gaps::unscheduled;
use super::section::{ReviewRow, ReviewSection};
use crate::document_kind::KnownPath;
use crate::report::{DiagnosticReport, diagnostic_reports};
use crate::repository::Repository;

/// How a diagnostic is known again after lines have moved: by the text that it marks, or more
/// surely by the whole of that line.
fn marks<'a>(workspace: &'a Workspace, found: &Diagnostic) -> [(Code, &'a str, &'a str); 2] {
    let source = workspace.source(found.span.source);
    let (marked, line) = (
        source.slice(found.span),
        source.slice(source.line_at(found.span.start)),
    );
    [(found.code, marked, line.trim()), (found.code, marked, "")]
}

fn with_matrix(base: Option<&Repository>) -> Option<&Repository> {
    base.filter(|base| base.text(KnownPath::MATRIX).is_some())
}

pub(super) fn new_diagnostics(
    head: &Repository,
    base: Option<&Repository>,
) -> Vec<DiagnosticReport> {
    let workspace = head.workspace();
    let mut found: Vec<_> = head.checks().notable.iter().cloned().collect();
    if let Some(base) = with_matrix(base) {
        let mut earlier: Vec<_> = base
            .checks()
            .notable
            .iter()
            // That warning stands for many places, and is new when it names other devcontainers.
            .filter(|old| {
                old.code != Code::MissingDevcontainer
                    || found.iter().any(|new| new.message == old.message)
            })
            .map(|old| marks(base.workspace(), old))
            .collect();
        for way in 0..2 {
            let mut waiting = FxHashMap::<_, Vec<_>>::default();
            earlier
                .iter()
                .for_each(|old| waiting.entry(old[way]).or_default().push(*old));
            found.retain(|new| {
                new.is_error()
                    || waiting
                        .get_mut(&marks(workspace, new)[way])
                        .and_then(Vec::pop)
                        .is_none()
            });
            earlier = waiting.into_values().flatten().collect();
        }
    }
    found.order_by_key(|found| !found.is_error());
    diagnostic_reports(workspace, &found)
}

fn blind_spots(side: &Repository) -> Vec<BlindSpot> {
    // The jobs of a matrix with errors are unknown, and their absence is no blind spot.
    if side.checks().count(Severity::Error) > 0 {
        return Vec::new();
    }
    let mut spots = side
        .map_blind_spots()
        .and_then(Result::ok)
        .unwrap_or_default();
    spots.extend(unscheduled(&side.checks().analysis));
    spots
}

pub(super) fn new_blind_spots(head: &Repository, base: Option<&Repository>) -> Vec<BlindSpot> {
    let mut spots = blind_spots(head);
    if let Some(base) = with_matrix(base) {
        // A base that came without its project map is taken to have had the head's.
        let map = head.text(KnownPath::PROJECT_MAP).cloned();
        let earlier = match base.text(KnownPath::PROJECT_MAP) {
            Some(_) => blind_spots(base),
            None => blind_spots(&base.clone().with(KnownPath::PROJECT_MAP, map)),
        };
        spots.retain(|spot| !earlier.iter().any(|old| says_no_more(spot, old)));
    }
    spots
}

/// A spot whose message lists names, between backticks, is new only if it names another.
fn says_no_more(spot: &BlindSpot, old: &BlindSpot) -> bool {
    let names = |message: &str| {
        message
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let is_same = (&spot.code, &spot.subject) == (&old.code, &old.subject);
    is_same
        && (spot.code == "no-lite-entry"
            || names(&spot.message)
                .iter()
                .all(|name| names(&old.message).contains(name)))
}

/// Where one message stands for many uses, as of a retired pool, each is a line to edit.
fn other_lines(found: &DiagnosticReport) -> Option<String> {
    let lines = found
        .related
        .iter()
        .map(|other| other.location.line.to_string());
    let lines: Vec<_> = lines.collect();
    (lines.len() > 3).then(|| format!("It is also on lines {}.", lines.join(", ")))
}

pub(super) fn section(
    base: Option<&Repository>,
    diagnostics: &[DiagnosticReport],
    spots: &[BlindSpot],
) -> Option<ReviewSection> {
    let of_diagnostic = |found: &DiagnosticReport| ReviewRow {
        label: format!("{}:{}:{}", found.file, found.line, found.column),
        text: format!(
            "{}[{}]: {}",
            found.severity.name(),
            found.code,
            found.message
        ),
        details: [found.help.clone()]
            .into_iter()
            .chain(other_lines(found))
            .collect(),
        jobs: Vec::new(),
    };
    let of_spot = |spot: &BlindSpot| ReviewRow {
        label: spot.subject.clone(),
        text: format!(
            "{}[{}]: {}",
            if spot.serious { "hole" } else { "gap" },
            spot.code,
            spot.message
        ),
        details: [&spot.help]
            .into_iter()
            .chain(&spot.cure)
            .flat_map(|text| text.lines())
            .map(String::from)
            .collect(),
        jobs: Vec::new(),
    };
    let count = |severity| {
        diagnostics
            .iter()
            .filter(|found| found.severity == severity)
            .count()
    };
    let is_compared = base.is_some_and(|base| base.workspace().errors().is_empty());
    let new = |noun: &str| {
        if is_compared {
            format!("new {noun}")
        } else {
            noun.into()
        }
    };
    let counts = [
        (count(Severity::Error), "error".into()),
        (count(Severity::Warning), new("warning")),
        (count(Severity::Note), new("note")),
        (spots.len(), new("blind spot")),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let rows: Vec<_> = diagnostics
        .iter()
        .map(of_diagnostic)
        .chain(spots.iter().map(of_spot))
        .collect();
    (!rows.is_empty()).then(|| ReviewSection {
        id: "findings",
        title: "Findings".into(),
        summary: listed(counts.map(|(count, noun)| counted(count, &noun)), "and") + ".",
        rows,
        snippet: None,
    })
}
