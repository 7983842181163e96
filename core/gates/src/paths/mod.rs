//! Changed paths, as git prints them: names, `--name-status`, `status --short`, or a unified diff.

mod patch;
mod quoting;

use fanout_syntax::limits;

use self::quoting::unquote;
use crate::input::{GateInput, GateResult};
use crate::words::quoted;

const FORMS: &str = "Give one path a line, `git diff --name-status`, `git status --short` or a unified diff, without colour.";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangedPaths {
    pub changes: Vec<ChangedPath>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangedPath {
    /// As `--name-status` gives it: `A`, `M`, `D`, `R100`.
    pub status: String,
    pub path: String,
    /// Where a renamed or copied file came from.
    pub old_path: Option<String>,
}

impl ChangedPaths {
    pub fn read(input: GateInput) -> GateResult<Self> {
        let text = input.within_size_limit()?.text;
        let is_patch = patch::is_patch(text);
        let changes = if is_patch {
            patch::read(text)
        } else {
            read_list(input)?
        };
        if is_patch && changes.is_empty() {
            return Err(input.error("it looks like a unified diff, and names no file", FORMS));
        }
        if changes.len() > limits::CHANGED_PATHS {
            let message = format!(
                "it is over the limit of {} changed paths",
                limits::CHANGED_PATHS
            );
            return Err(input.error(message, "Check that the diff starts from the right commit."));
        }
        Ok(Self { changes })
    }

    /// Each path once, with both sides of a rename.
    pub fn sorted_paths(&self) -> Vec<&str> {
        sorted_paths(self.changes.iter().flat_map(ChangedPath::paths))
    }

    /// The size of the `--name-status` listing, whichever form was given.
    pub fn name_status_bytes(&self) -> usize {
        let fields = |change: &ChangedPath| -> usize {
            change
                .paths()
                .chain([&*change.status])
                .map(|field| field.len() + 1)
                .sum()
        };
        self.changes.iter().map(fields).sum()
    }
}

impl ChangedPath {
    fn paths(&self) -> impl Iterator<Item = &str> {
        self.old_path.as_deref().into_iter().chain([&*self.path])
    }

    fn new(status: &str, old_path: Option<&str>, path: &str) -> Self {
        Self {
            status: status.to_owned(),
            path: unquote(path.trim()),
            old_path: old_path.map(|path| unquote(path.trim())),
        }
    }
}

pub fn sorted_paths<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut paths: Vec<&str> = paths.collect();
    paths.sort();
    paths.dedup();
    paths
}

/// Whether a path is absolute or has a `..` segment.
pub(crate) fn leaves_repository(path: &str) -> bool {
    let has_drive =
        matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic());
    path.starts_with('/') || has_drive || path.split('/').any(|segment| segment == "..")
}

fn read_list(input: GateInput) -> GateResult<Vec<ChangedPath>> {
    let (mut changes, mut offset) = (Vec::new(), 0);
    for line in input.text.split_inclusive(['\n', '\r']) {
        let start = offset;
        offset += line.len();
        let line = line.trim_end();
        if is_decoration(line) {
            continue;
        }
        let refuse = |problem| input.error_at(start, format!("{} {problem}", quoted(line)), FORMS);
        changes.push(read_line(line.trim_start()).map_err(refuse)?);
        if changes.len() > limits::CHANGED_PATHS {
            break;
        }
    }
    Ok(changes)
}

/// A blank line, a fence or a `---` around the list, or the branch and the ignored files of
/// `git status --short`.
fn is_decoration(line: &str) -> bool {
    matches!(line.trim_start(), "" | "---")
        || ["```", "## ", "!! "]
            .iter()
            .any(|start| line.starts_with(start))
}

fn read_line(line: &str) -> Result<ChangedPath, &'static str> {
    if let Some(problem) = other_output(line) {
        return Err(problem);
    }
    let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let rest = rest.trim_start();
    match status(first).filter(|_| !rest.is_empty()) {
        None if line.contains('\t') => Err("has a tab, and no status such as M before it"),
        None => Ok(ChangedPath::new("M", None, line)),
        Some(status) if status.starts_with(['R', 'C']) => {
            let (old, new) = two_paths(rest).ok_or("is a rename or copy without its two paths")?;
            Ok(ChangedPath::new(status, Some(old), new))
        }
        Some(_) if rest.contains('\t') => Err("has two paths, and is not a rename or copy"),
        Some(status) => Ok(ChangedPath::new(status, None, rest)),
    }
}

/// Output of git that would otherwise pass for paths.
fn other_output(line: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    let counts_files = line.contains(" file changed") || line.contains(" files changed");
    Some(if line.contains('\0') {
        "has a NUL, as from `-z`"
    } else if starts(&["\u{1b}["]) {
        "has colour codes"
    } else if starts(&["On branch ", "HEAD detached "]) {
        "is from the long form of `git status`"
    } else if starts(&["fatal: ", "usage: git "]) {
        "is an error from git"
    } else if starts(&["@@ -"]) {
        "is a part of a diff without its file header"
    } else if counts_files && line.starts_with(|c: char| c.is_ascii_digit()) {
        "is from `--stat`, which shortens paths"
    } else {
        return None;
    })
}

/// The status that a first column stands for: `M`, `R100`, or the two letters of `status --short`.
fn status(column: &str) -> Option<&str> {
    let is_letter = |letter: &u8| b"ACDMRTUXB".contains(letter);
    match column.as_bytes() {
        b"??" => Some("A"),
        b"AA" | b"DD" | [b'U', b'A' | b'D' | b'U'] | [b'A' | b'D', b'U'] => Some("U"),
        [letter] if is_letter(letter) => Some(column),
        [b'R' | b'C' | b'M', score @ ..] if score.iter().all(u8::is_ascii_digit) => Some(column),
        [b'A' | b'M', b'D' | b'T' | b'R' | b'C'] => column.get(1..),
        [b'A' | b'M' | b'R' | b'C' | b'T', b'M' | b'D' | b'T'] => column.get(..1),
        _ => None,
    }
}

/// A terminal may have turned the tab into spaces.
fn two_paths(text: &str) -> Option<(&str, &str)> {
    let by_spaces = || {
        text.split_once(' ')
            .filter(|(_, new)| !new.trim_start().contains(' '))
    };
    ["\t", "\" -> ", " -> "]
        .iter()
        .find_map(|mark| {
            let at = text.find(mark)?;
            let quote = usize::from(mark.starts_with('"'));
            Some((&text[..at + quote], &text[at + mark.len()..]))
        })
        .or_else(by_spaces)
}
