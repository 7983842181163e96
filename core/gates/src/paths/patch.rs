//! The files that a unified diff changes.

use super::log::CommitHeaders;
use super::quoting::{repository_path, split_quoted, unquote};
use super::{ChangedPath, ChangedPaths, leaves_repository};
use crate::input::GateInput;
use crate::words::quoted;

const GIT_HEADER: &str = "diff --git ";

pub(super) fn is_patch(text: &str) -> bool {
    let mut after_old_name = false;
    text.lines().any(|line| {
        let pair = std::mem::replace(&mut after_old_name, line.starts_with("--- "));
        line.starts_with(GIT_HEADER) || (pair && line.starts_with("+++ "))
    })
}

pub(super) fn read(input: GateInput) -> ChangedPaths {
    let (mut reader, mut log) = (PatchReader::default(), CommitHeaders::default());
    for line in input.text.lines() {
        if !reader.in_hunk(line) && (!log.takes(line.trim_end()) || line.starts_with(GIT_HEADER)) {
            reader.line(line);
        }
    }
    let paths = || reader.changes.iter().flat_map(ChangedPath::paths);
    let outside_repository = paths().find(|path| leaves_repository(path)).map(|path| {
        let message = format!("{} is absolute or has a `..` segment", quoted(path));
        input.error(
            message,
            "Make the diff at the repository's root, with `git diff`.",
        )
    });
    ChangedPaths {
        changes: reader.changes,
        message: log.message,
        notes: Vec::new(),
        outside_repository,
    }
}

#[derive(Default)]
struct PatchReader<'a> {
    changes: Vec<ChangedPath>,
    /// Whether the last change came from a `diff --git` line whose header has not ended.
    in_header: bool,
    similarity: u32,
    old_name: Option<&'a str>,
    /// Lines that the hunk still has of the old file and of the new; they can look like headers.
    left: (u32, u32),
}

impl<'a> PatchReader<'a> {
    fn line(&mut self, line: &'a str) {
        let line = line.trim_end();
        let old_name = std::mem::replace(&mut self.old_name, line.strip_prefix("--- "));
        if let Some(names) = line.strip_prefix(GIT_HEADER) {
            self.start("M", header_path(names));
            (self.in_header, self.similarity) = (true, 100);
        } else if let Some((old, new)) = old_name.zip(line.strip_prefix("+++ ")) {
            if !std::mem::take(&mut self.in_header) {
                self.plain_file(old, new);
            }
        } else if let Some(ranges) = line.strip_prefix("@@ -") {
            self.left = hunk_lengths(ranges).unwrap_or_default();
            self.in_header = false;
        } else if self.in_header {
            self.extended_header(line);
        }
    }

    fn in_hunk(&mut self, line: &str) -> bool {
        let (old, new) = self.left;
        self.left = match line.bytes().next() {
            Some(b'\\') => return true,
            Some(b'-') if old > 0 => (old - 1, new),
            Some(b'+') if new > 0 => (old, new - 1),
            // An editor may have trimmed the space of an empty line.
            Some(b' ') | None if old > 0 && new > 0 => (old - 1, new - 1),
            _ => {
                self.left = (0, 0);
                return false;
            }
        };
        true
    }

    fn start(&mut self, status: &str, path: String) {
        self.changes.push(ChangedPath {
            status: status.to_owned(),
            path,
            old_path: None,
        });
    }

    fn extended_header(&mut self, line: &str) {
        let mut words = line.splitn(3, ' ');
        let (Some(change), Some(kind), Some(word), Some(value)) = (
            self.changes.last_mut(),
            words.next(),
            words.next(),
            words.next(),
        ) else {
            return;
        };
        match (kind, word) {
            ("new", "file") => change.status = "A".to_owned(),
            ("deleted", "file") => change.status = "D".to_owned(),
            ("similarity", "index") => {
                self.similarity = value.trim_end_matches('%').parse().unwrap_or(100);
            }
            ("rename" | "copy", "from") => {
                let letter = if kind == "copy" { 'C' } else { 'R' };
                change.status = format!("{letter}{:03}", self.similarity);
                change.old_path = Some(unquote(value));
            }
            ("rename" | "copy", "to") => change.path = unquote(value),
            _ => {}
        }
    }

    /// A file of `diff -u`, whose names may have a time after a tab.
    fn plain_file(&mut self, old: &str, new: &str) {
        let [old, new] =
            [old, new].map(|name| repository_path(name.split('\t').next().unwrap_or(name)));
        let bare = |name: &str, prefix| name.strip_prefix(prefix).unwrap_or(name).to_owned();
        match (old.as_str(), new.as_str()) {
            ("/dev/null", new) => self.start("A", bare(new, "b/")),
            (old, "/dev/null") => self.start("D", bare(old, "a/")),
            (old, new) => self.start("M", common_path(old, new).unwrap_or(new).to_owned()),
        }
    }
}

/// The path of `a/PATH b/PATH`, where it may hold spaces. A rename's own lines correct it later.
fn header_path(names: &str) -> String {
    if let Some((old, new)) = split_quoted(names) {
        let new = unquote(new.trim_start());
        return common_path(&old, &new).unwrap_or(&new).to_owned();
    }
    let halves = names.split_at_checked(names.len() / 2);
    let even = halves.and_then(|(old, new)| common_path(old, new.strip_prefix(' ')?));
    let last = || names.rsplit_once(" b/").map_or(names, |(_, new)| new);
    even.unwrap_or_else(last).to_owned()
}

/// What two names share once their prefixes, whichever git was told to use, are gone.
fn common_path<'a>(old: &str, new: &'a str) -> Option<&'a str> {
    if old == new {
        return Some(new);
    }
    let path = new.split_once('/')?.1;
    (old.split_once('/')?.1 == path).then_some(path)
}

/// The two lengths of `1,5 +1,6 @@`.
fn hunk_lengths(ranges: &str) -> Option<(u32, u32)> {
    let mut lengths = ranges.split(' ').map(|range| match range.split_once(',') {
        Some((_, length)) => length.parse().ok(),
        None => Some(1),
    });
    Some((lengths.next()??, lengths.next()??))
}
