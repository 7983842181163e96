//! Pieces of the gates' sentences.

use fanout_syntax::{printable, thousands};

/// Longer than an excerpt of a matrix, since paths and GitHub's replies are.
const LONGEST_QUOTE: usize = 200;

/// A user's value on one line, between backticks.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None if text.is_empty() => "`\"\"`".to_owned(),
        None => format!("`{}`", printable(text)),
    }
}

/// "`a`", or "`a` and 2 more".
pub(crate) fn first_of(first: &str, total: usize) -> String {
    match total {
        0 | 1 => quoted(first),
        _ => format!("{} and {} more", quoted(first), thousands(total - 1)),
    }
}
