//! Which file of a repository a dropped or pasted text is.

use fanout_engine::DocumentKind;
use fanout_engine::{KnownPath, is_workflow_path};

use fanout_syntax::shared_ends;

use super::GateField;
use super::gate_form::RUN_DATA;
use super::workflows::workflow_path;

/// No whole file is shorter, so typing never pays for the check.
const SHORTEST_FILE: usize = 24;
/// A new text has fewer bytes than this, or than half the old one, in common with it.
const SHARED_BYTES: usize = 200;

/// Parts of a file's name, and the path of such a file.
const NAMES: [(&str, &str); 6] = [
    ("matrix", KnownPath::MATRIX),
    ("tier", KnownPath::TIER),
    ("impact", KnownPath::IMPACT),
    ("lanes", KnownPath::LANES),
    ("legs", KnownPath::CANDIDATE_LEGS),
    ("project", KnownPath::PROJECT_MAP),
];

/// The path for a file that was dropped or picked. None when nothing says what it is.
pub(super) fn path_for(name: &str, text: &str) -> Option<String> {
    if let Some(kind) = DocumentKind::of(name, text) {
        return Some(path_of_kind(kind, name));
    }
    let is_rules = [".json", ".yaml", ".yml"]
        .iter()
        .any(|end| name.ends_with(end));
    let name = name.rsplit('/').next().unwrap_or_default();
    let named = NAMES
        .iter()
        .find(|(part, _)| is_rules && name.contains(part));
    named.map(|(_, path)| (*path).to_owned())
}

/// The path for a whole file that has no name.
pub fn path_by_content(text: &str) -> Option<String> {
    DocumentKind::of("", text).map(|kind| path_of_kind(kind, ""))
}

fn path_of_kind(kind: DocumentKind, name: &str) -> String {
    match kind {
        DocumentKind::Workflow => workflow_path(name),
        _ => kind.path().unwrap_or(RUN_DATA).into(),
    }
}

/// Whether a file of a dropped folder is worth reading. `path` begins with the folder's name.
pub fn is_read_from_folder(path: &str) -> bool {
    let inside = path.split_once('/').map_or(path, |(_, inside)| inside);
    let name = |path: &'static str| path.rsplit('/').next().unwrap_or_default();
    let mut known = GateField::FILES.iter().filter_map(|file| file.path);
    is_workflow_path(inside)
        || is_workflow_path(path)
        || known.any(|known| [known, name(known)].contains(&inside))
}

/// Whether an edit has put a new text in the place of most of the old one.
pub(super) fn is_replacement(before: &str, after: &str) -> bool {
    let (head, tail) = shared_ends(before, after);
    head + tail < before.len().div_ceil(2)
}

/// The path and the text of a whole file that an edit has pasted. `cursor` is its place before the edit.
pub fn pasted_file<'a>(
    before: &str,
    after: &'a str,
    cursor: Option<usize>,
) -> Option<(String, &'a str)> {
    let (head, tail) = shared_ends(before, after);
    let kept = (head + tail).min(before.len());
    if after.len().saturating_sub(kept) < SHORTEST_FILE {
        return None;
    }
    // With nothing selected, all the old text is still there. Where the new text begins or ends like
    // its neighbours, several places explain the edit, and the likeliest is taken.
    let places = cursor.into_iter().chain([before.len(), 0, head]);
    let inserted = places
        .filter(|&at| at <= head && before.len() - at <= tail)
        .find_map(|at| after.get(at..at + after.len() - before.len()));
    let is_new = kept < before.len().div_ceil(2).max(SHARED_BYTES);
    let candidates = inserted.into_iter().chain(is_new.then_some(after));
    candidates
        .into_iter()
        .find_map(|text| Some((path_by_content(text)?, text)))
}
