//! The matrix as a pull request holds it, without the entries that are tried beside it.

use std::rc::Rc;

use fanout_gates::{
    BlindSpot, GateError, GateResult, MatrixCoverage, ProjectMap, map_blind_spots, map_findings,
};
use fanout_matrix::{Plan, Workspace};
use fanout_syntax::Diagnostic;

use crate::matrix_coverage::matrix_coverage;

/// A matrix, with what the blind spots need of it, which no diff alters.
pub struct PreviewMatrix {
    pub(crate) workspace: Rc<Workspace>,
    pub(crate) coverage: Option<MatrixCoverage>,
}

impl PreviewMatrix {
    pub(super) fn new(workspace: Rc<Workspace>, plan_of: &dyn Fn(&str) -> Rc<Plan>) -> Self {
        let coverage = matrix_coverage(&workspace, plan_of);
        Self {
            workspace,
            coverage,
        }
    }

    /// An error when the matrix cannot be read, since most holes would then go unseen.
    pub fn blind_spots(&self, map: &ProjectMap) -> GateResult<Vec<BlindSpot>> {
        match self.workspace.errors().first() {
            Some(error) => Err(self.place(error)),
            None => Ok(map_blind_spots(map, self.coverage.as_ref())),
        }
    }

    pub(crate) fn findings(&self, map: &ProjectMap) -> Vec<Diagnostic> {
        map_findings(map, self.coverage.as_ref())
    }

    /// An error of the matrix in the form that the gates' own have.
    pub fn place(&self, error: &Diagnostic) -> GateError {
        GateError::new(self.workspace.source(error.span.source), error)
    }
}
