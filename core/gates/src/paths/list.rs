//! Paths that are listed one a line, bare or with a status.

use fanout_syntax::limits;

use super::{ChangedPath, ChangedPaths, FORMS, leaves_repository, log, mistakes};
use crate::input::{GateInput, GateResult};
use crate::words::quoted;

pub(super) fn read(input: GateInput) -> GateResult<ChangedPaths> {
    let (mut read, mut offset) = (ChangedPaths::default(), 0);
    let mut log = log::CommitHeaders::default();
    for line in input
        .text
        .split_inclusive('\n')
        .flat_map(split_lone_returns)
    {
        let start = offset;
        offset += line.len();
        let line = line.trim_end();
        if log.takes(line) || is_decoration(line) {
            continue;
        }
        let refuse = |problem, help| {
            input.report(&input.fault(
                start..start + line.len(),
                format!("{} {problem}", quoted(line)),
                help,
            ))
        };
        let change = read_line(line.trim_start()).map_err(|problem| refuse(problem, FORMS))?;
        if read.outside_repository.is_none() && change.paths().any(leaves_repository) {
            let help = "Write it from the repository's root, as git does.";
            read.outside_repository = Some(refuse("is absolute or has a `..` segment", help));
        }
        if read.notes.is_empty() && change.path.contains(' ') && !line.contains(['\t', '"']) {
            read.notes.push(format!(
                "{} is read as one path that has a space.",
                quoted(&change.path)
            ));
        }
        read.changes.push(change);
        if read.changes.len() > limits::CHANGED_PATHS {
            break;
        }
    }
    if log.commits > 0 && read.changes.is_empty() {
        return Err(input.error(
            "it has a commit, and names no file",
            "Give `git show --name-status`.",
        ));
    }
    read.message = log.message;
    Ok(read)
}

/// A carriage return ends a line too, unless a line feed follows it.
fn split_lone_returns(line: &str) -> impl Iterator<Item = &str> {
    let whole = line.ends_with("\r\n") && line.matches('\r').count() == 1;
    line.split_inclusive(move |c| c == '\r' && !whole)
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
    if let Some(problem) = mistakes::other_output(line) {
        return Err(problem);
    }
    let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let rest = rest.trim_start();
    match status(first).filter(|_| !rest.is_empty()) {
        None if line.contains('\t') => Err("has a tab, and no status such as M before it"),
        None => one_path("M", line),
        Some(status) if status.starts_with(['R', 'C']) => {
            let (old, new) = two_paths(rest).ok_or("is a rename or copy without its two paths")?;
            Ok(ChangedPath::new(status, Some(old), new))
        }
        Some(_) if rest.contains('\t') => Err("has two paths, and is not a rename or copy"),
        // The tab shows that git wrote the line, so the rest is one path whatever it looks like.
        Some(status) if line.contains('\t') => Ok(ChangedPath::new(status, None, rest)),
        Some(status) => one_path(status, rest),
    }
}

fn one_path(status: &str, text: &str) -> Result<ChangedPath, &'static str> {
    mistakes::not_a_path(text).map_or_else(|| Ok(ChangedPath::new(status, None, text)), Err)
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
