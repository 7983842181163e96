//! Lines that would pass for a path, and then build everything or nothing.

use super::quoting::split_quoted;

/// Why text that was typed or pasted is not one path of the repository.
pub(super) fn not_a_path(text: &str) -> Option<&'static str> {
    const SEVERAL: &str = "has several paths on one line (put a path with spaces in double quotes)";
    if let Some((_, after)) = split_quoted(text) {
        return (!after.trim().is_empty()).then_some(SEVERAL);
    }
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_sha = text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let words: Vec<&str> = text
        .split([' ', ',', ';'])
        .filter(|word| !word.is_empty())
        .collect();
    let (_, earlier) = words.split_last()?;
    Some(
        if text.contains("://")
            || ["www.", "github.com/", "git@"]
                .iter()
                .any(|start| text.starts_with(start))
        {
            "is an address, not a path"
        } else if is_number(text.rsplit('#').next().unwrap_or(text)) {
            "is the number of a pull request, not a path (`gh pr diff NUMBER --name-only` lists its paths)"
        } else if is_sha {
            "is a commit, not a path"
        } else if text.starts_with("# ") {
            "is a comment, not a path"
        } else if has_markup(text) {
            "has a bullet, quotes or brackets that would be read as part of the path"
        } else if earlier.iter().any(|word| ends_a_path(word)) {
            SEVERAL
        } else {
            return None;
        },
    )
}

/// Whether it is dressed as an item of a list in Markdown, YAML or JSON. `[id]/page.js` is a path.
fn has_markup(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or(text);
    let is_numbered = first
        .strip_suffix('.')
        .is_some_and(|number| number.parse::<u32>().is_ok());
    is_numbered
        || matches!(first, "*" | "-" | "+" | "•" | "[" | "]")
        || text.starts_with(['`', '\'', '‘', '“'])
        || (text.starts_with('[') && text.ends_with([']', ')']))
}

/// Whether a word ends in a slash, or in an extension such as `.cu`.
fn ends_a_path(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let extension = name.rsplit_once('.').map_or("", |split| split.1);
    name.is_empty() || extension.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Output of git that would otherwise pass for paths.
pub(super) fn other_output(line: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    let counts_files = line.contains(" file changed") || line.contains(" files changed");
    Some(if line.contains('\0') {
        "has a NUL, as from `-z`"
    } else if starts(&["\u{1b}["]) {
        "has colour codes"
    } else if starts(&[
        "On branch ",
        "HEAD detached ",
        "Changes to be ",
        "Changes not ",
    ]) || starts(&["modified: ", "new file: ", "deleted: ", "renamed: "])
    {
        "is from the long form of `git status`"
    } else if starts(&["fatal: ", "usage: git "]) {
        "is an error from git"
    } else if starts(&["@@ -"]) {
        "is a part of a diff without its file header"
    } else if line.contains(" | ")
        || (counts_files && line.starts_with(|c: char| c.is_ascii_digit()))
    {
        "is from `--stat`, which shortens paths"
    } else {
        return None;
    })
}
