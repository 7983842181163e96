//! The findings of any document, asked for by its path.

use fanout_gates::{
    GateError, GateInput, ProjectMap, check_candidate_legs, check_impact, check_lanes, check_tier,
    map_findings, routing_findings,
};
use fanout_syntax::{Checked, Diagnostic};

use super::Repository;
use super::samples::Topic;
use crate::document_kind::{DocumentKind, KnownPath};

impl Repository {
    /// The errors, warnings, notes and blind spots that point into the text at `path`.
    pub fn findings(&self, path: &str) -> Vec<Diagnostic> {
        let Some(input) = self.gate_input(path) else {
            return Vec::new();
        };
        let of_rules = |check: fn(GateInput) -> Checked<()>| match check(input) {
            Err(fault) => vec![*fault],
            Ok(()) => (self.routing_rules(Topic::Routing))
                .map_or_else(|_| Vec::new(), |rules| routing_findings(&rules)),
        };
        let kind =
            DocumentKind::at(path).or((path == KnownPath::ENTRY).then_some(DocumentKind::Matrix));
        let mut found = match kind {
            Some(DocumentKind::Matrix) => self.checks().notable.to_vec(),
            Some(DocumentKind::Workflow) => self.checked_workflows().diagnostics.clone(),
            Some(DocumentKind::ProjectMap) => self.findings_of_map(input),
            Some(DocumentKind::Tier) => of_rules(check_tier),
            Some(DocumentKind::Impact) => of_rules(check_impact),
            Some(DocumentKind::Lanes) => of_rules(check_lanes),
            Some(DocumentKind::CandidateLegs) => of_rules(check_candidate_legs),
            _ => Vec::new(),
        };
        found.retain(|one| one.span.source == input.source);
        found
    }

    /// The first error in the text at `path`, with its file, line and column.
    pub(crate) fn first_error(&self, path: &str) -> Option<GateError> {
        let error = self.findings(path).into_iter().find(Diagnostic::is_error)?;
        Some(self.gate_input(path)?.report(&error))
    }

    fn findings_of_map(&self, input: GateInput) -> Vec<Diagnostic> {
        let is_in_use = (self.text_for(Topic::PullRequest, KnownPath::PROJECT_MAP)).is_some();
        let matrix = self
            .preview_matrix(Topic::PullRequest)
            .filter(|_| is_in_use);
        match (ProjectMap::parse(input), matrix) {
            (Err(fault), _) => vec![*fault],
            (Ok(map), Some(matrix)) => matrix.findings(&map),
            (Ok(map), None) => map_findings(&map, None),
        }
    }
}
