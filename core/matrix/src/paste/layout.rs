//! Fragments whose layout suffered in the copying.

use super::extract::{Extract, Line, lines};

/// Other layouts of the same entries, the likeliest first.
pub(crate) fn candidates(text: &str) -> impl Iterator<Item = Extract> {
    // The other lines are the first one's neighbours, or the keys of its list item.
    let reindented = [0, "- ".len()]
        .into_iter()
        .filter_map(|less| reindent_first_line(text, less));
    reindented.chain(std::iter::once(text).filter_map(list_flow_entries))
}

/// A selection that starts at the first word leaves that line's indent behind.
fn reindent_first_line(text: &str, less: usize) -> Option<Extract> {
    let mut code = lines(text).filter(|line| line.is_code());
    let first = code.next()?;
    let indent = code.map(|line| line.indent).min()?.checked_sub(less)?;
    let missing = indent
        .checked_sub(first.indent)
        .filter(|&missing| missing > 0)?;
    let mut extract = Extract::default();
    extract.insert(&" ".repeat(missing));
    extract.copy(text, first.whole().start..text.len());
    Some(extract)
}

/// Entries in braces, each starting a line, whatever their dashes, indents and commas.
fn list_flow_entries(text: &str) -> Option<Extract> {
    let mut code = lines(text).filter(|line| line.is_code()).peekable();
    code.peek()?.flow_entry()?;
    let mut extract = Extract::default();
    let mut copied = 0;
    let mut starts_entry = true;
    while let Some(line) = code.next() {
        if let Some(entry) = line.flow_entry().filter(|_| starts_entry) {
            extract.insert("\n- ");
            copied = entry.start;
        }
        let end = closing_brace_end(line);
        starts_entry = code.peek().is_none_or(|next| {
            next.flow_entry().is_some()
                && (end.is_some() || next.item().is_some() || line.content.contains('}'))
        });
        let end = end.filter(|_| starts_entry).unwrap_or(line.next);
        extract.copy(text, copied..end);
        copied = end;
    }
    Some(extract)
}

/// Just after the `}` of a line that ends with it, or with it and a comma.
fn closing_brace_end(line: Line) -> Option<usize> {
    let content = line.content.trim_end_matches(' ');
    let content = content.strip_suffix(',').unwrap_or(content);
    content.ends_with('}').then_some(line.start + content.len())
}
