//! Markdown in which a user's text stays text.

use fanout_syntax::printable;

/// Escapes markup, and the forms that GitHub would turn into a link or a mention.
pub fn markdown_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // GitHub finds mentions and issue numbers after it removes backslashes.
            '@' | '#' => escaped.extend([c, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

pub(crate) fn markdown_table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    markdown_rows(&headings.map(String::from), rows)
}

/// The same, for a number of columns that the user chooses.
pub fn markdown_rows(
    headings: &[String],
    rows: impl IntoIterator<Item = impl AsRef<[String]>>,
) -> String {
    let rule = " --- |".repeat(headings.len());
    let mut table = format!("| {} |\n|{rule}\n", headings.join(" | "));
    for row in rows {
        let cells: Vec<_> = row
            .as_ref()
            .iter()
            .map(|cell| markdown_text(cell))
            .collect();
        table += &format!("| {} |\n", cells.join(" | "));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_pipes_stay_in_their_cell() {
        let table = markdown_table(["A"], [["a|b\n<i>[x](http://y) `z` @all".to_string()]]);
        assert_eq!(
            table.lines().nth(2),
            Some("| a\\|b\\\\n&lt;i&gt;\\[x\\](http\\://y) \\`z\\` @\u{2060}all |")
        );
        assert_eq!(table.lines().count(), 3);
    }
}
