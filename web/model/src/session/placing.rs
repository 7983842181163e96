//! Which file of a repository a dropped or pasted text is.

use fanout_engine::DocumentKind;
use fanout_engine::{KnownPath, is_workflow_path};

use fanout_syntax::shared_ends;

use super::GateField;
use super::gate_form::RUN_DATA;
use super::workflows::workflow_path;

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
        return path_of_kind(kind, name);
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
    DocumentKind::of("", text).and_then(|kind| path_of_kind(kind, ""))
}

/// Whether a text that is pasted outside any editor says by itself where it goes.
pub fn is_placeable(text: &str) -> bool {
    DocumentKind::of("", text).is_some()
}

/// Whether a text that is no known file is entries of a workflow, alone or as an `override:` block.
pub(super) fn is_entries(text: &str) -> bool {
    let mut code = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let starts = ["- ", "{", "override:"];
    code.next()
        .is_some_and(|line| starts.iter().any(|start| line.starts_with(start)))
        && text.contains("jobs")
}

/// Whether a text is a diff, or a list of paths as git prints them.
pub(super) fn is_changed_paths(text: &str) -> bool {
    DocumentKind::of("", text) == Some(DocumentKind::Diff)
        || text.contains('/') && !text.contains(':')
}

fn path_of_kind(kind: DocumentKind, name: &str) -> Option<String> {
    match kind {
        DocumentKind::Workflow => Some(workflow_path(name)),
        DocumentKind::RunData => Some(RUN_DATA.into()),
        _ => kind.path().map(Into::into),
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
