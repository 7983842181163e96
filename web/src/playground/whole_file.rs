//! Notices a whole matrix in what was just pasted, wherever in a pane it landed.

use fanout_engine::matrix::{Input, MATRIX_ID};
use fanout_engine::syntax::{Source, shared_ends};

/// No matrix is shorter, so typing never pays for the check.
const SHORTEST_MATRIX: usize = 200;

pub fn pasted_matrix<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    let (head, tail) = shared_ends(before, after);
    let kept = (head + tail).min(before.len());
    if after.len().saturating_sub(kept) < SHORTEST_MATRIX {
        return None;
    }
    // With nothing selected, all the old text is still there, around the new.
    let start = kept - tail.min(kept);
    let inserted = after
        .get(start..start + after.len() - kept)
        .filter(|_| kept == before.len());
    let is_new = kept < before.len().div_ceil(2).max(SHORTEST_MATRIX);
    inserted
        .filter(|text| is_matrix(text))
        .or_else(|| (is_new && is_matrix(after)).then_some(after))
}

pub fn is_matrix(text: &str) -> bool {
    Input::read(Source::new(MATRIX_ID, "", text))
        .matrix()
        .is_some()
}
