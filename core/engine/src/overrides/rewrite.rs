//! Changes what `override` holds in a matrix's text, and nothing else in it.

use std::ops::Range;

use fanout_matrix::{MATRIX_ID, OVERRIDE};
use fanout_syntax::{Node, Pair, Source, Style, read_yaml};

const BY_HAND: &str = "Edit `override` by hand.";

/// The text with these entries in place of those under `override:`; with none, it is emptied.
/// The key, every comment and the line endings stay. An error is a sentence that names the place.
pub fn rewrite_override(name: &str, text: &str, entries: &[String]) -> Result<String, String> {
    let lines: Vec<_> = entries.iter().map(|entry| format!("- {entry}")).collect();
    place_override(name, text, &lines, entries.len())
}

/// The same for the lines of a list of so many entries, whose dashes are not indented.
pub fn place_override(
    name: &str,
    text: &str,
    lines: &[String],
    entries: usize,
) -> Result<String, String> {
    let source = Source::new(MATRIX_ID, name, text);
    let root = read_yaml(text, MATRIX_ID)
        .map_err(|error| {
            format!(
                "{}: {}. {}",
                source.locate(error.span.start),
                error.message,
                error.help
            )
        })?
        .root;
    let workflows = (root.as_map().and_then(|map| map.pair("workflows")))
        .ok_or_else(|| format!("{name} has no `workflows`. Give a whole ci/matrix.yaml."))?;
    let current = workflows.value.as_map().and_then(|map| map.pair(OVERRIDE));
    if entries == 0 && current.is_none_or(|pair| !pair.value.value.truthy()) {
        return Ok(text.into());
    }
    let place = source.locate(current.unwrap_or(workflows).key.span.start);
    let first = workflows.value.pairs().first();
    let Some(first) = first.filter(|_| workflows.value.style == Style::Block) else {
        return Err(format!(
            "{place}: `workflows` is not in block style. {BY_HAND}"
        ));
    };
    let indent = " ".repeat(source.position(first.key.span.start).column as usize - 1);
    let mut lists = workflows.value.pairs().iter().map(|pair| &pair.value);
    let dash = match lists.find(|list| list.as_list().is_some() && list.style == Style::Block) {
        Some(list) => " ".repeat(source.position(list.span.start).column as usize - 1),
        None => format!("{indent}  "),
    };
    let items = lines.iter().map(|line| format!("{dash}{line}"));
    let rewritten = match current {
        Some(pair) => replace_value(&source, pair, items.collect()),
        None => {
            let heading = source.line_at(workflows.key.span.start).range();
            let lines = [
                source.text[heading.clone()].into(),
                format!("{indent}{OVERRIDE}:"),
            ];
            splice(&source, heading, lines.into_iter().chain(items).collect())
        }
    };
    match read_yaml(&rewritten, MATRIX_ID) {
        Ok(after) if differs_only_in_override(&root, &after.root, entries) => Ok(rewritten),
        _ => Err(format!(
            "{place}: other parts of the file depend on how `override` is written, as through an anchor. {BY_HAND}"
        )),
    }
}

fn replace_value(source: &Source, pair: &Pair, mut items: Vec<String>) -> String {
    let text = &source.text;
    let heading = source.line_at(pair.key.span.start).range();
    let key_end = pair.key.span.range().end;
    let colon_end = key_end + text[key_end..].find(':').map_or(0, |at| at + 1);
    let value_end = text[..pair.value.span.range().end.max(colon_end)]
        .trim_end()
        .len();
    let mut scalars = Vec::new();
    collect_scalars(source, &pair.value, &mut scalars);
    let comment_in = |line: Range<usize>| {
        let mut hashes = text[line.clone()]
            .match_indices('#')
            .map(|(at, _)| line.start + at);
        hashes.find(|at| !scalars.iter().any(|scalar| scalar.contains(at)))
    };
    let after_colon = colon_end.min(heading.end)..heading.end;
    let comment = comment_in(after_colon.clone()).unwrap_or(heading.end);
    let value = text[after_colon.start..comment].trim_end();
    let mut lines = vec![
        [
            &text[heading.start..after_colon.start],
            &text[after_colon.start + value.len()..heading.end],
        ]
        .concat(),
    ];
    let mut end = heading.end;
    let numbers =
        source.position(pair.key.span.start).line + 1..=source.position(value_end as u32).line;
    for line in numbers
        .filter_map(|number| source.line(number))
        .map(|span| span.range())
    {
        let comment = comment_in(line.clone());
        let code = &text[line.start..comment.unwrap_or(line.end)];
        if code.trim().is_empty() {
            lines.push(text[line.clone()].into());
        } else {
            // The new entries stand where the first old one stood, below the comments that lead it.
            lines.append(&mut items);
            let indent = &code[..code.len() - code.trim_start().len()];
            lines.extend(comment.map(|at| [indent, &text[at..line.end]].concat()));
        }
        end = line.end;
    }
    lines.append(&mut items);
    splice(source, heading.start..end, lines)
}

fn collect_scalars(source: &Source, node: &Node, scalars: &mut Vec<Range<usize>>) {
    match (node.as_list(), node.as_map()) {
        (Some(items), _) if node.style != Style::Alias => {
            items
                .iter()
                .for_each(|item| collect_scalars(source, item, scalars));
        }
        (_, Some(map)) if node.style != Style::Alias => {
            let parts = map.pairs.iter().flat_map(|pair| [&pair.key, &pair.value]);
            parts.for_each(|part| collect_scalars(source, part, scalars));
        }
        // The line of a `|` or `>` may end in a comment.
        _ if node.style == Style::Block => {
            scalars.push(source.line_at(node.span.start).range().end..node.span.range().end);
        }
        _ => scalars.push(node.span.range()),
    }
}

/// Puts the lines in place of the range, with the line ending that the text has there.
fn splice(source: &Source, range: Range<usize>, lines: Vec<String>) -> String {
    let (before, after) = (&source.text[..range.start], &source.text[range.end..]);
    let is_here =
        |ending: &&str| after.starts_with(ending) || (after.is_empty() && before.ends_with(ending));
    let ending = ["\r\n", "\r"].into_iter().find(is_here).unwrap_or("\n");
    [before, &lines.join(ending), after].concat()
}

fn differs_only_in_override(before: &Node, after: &Node, entries: usize) -> bool {
    let same_but = |key, before: &Node, after: &Node| {
        let others = |node: &Node| -> Vec<_> {
            let pairs = node
                .pairs()
                .iter()
                .filter(|pair| pair.key.as_text() != Some(key));
            pairs
                .map(|pair| (pair.key.value.flow(), pair.value.value.flow()))
                .collect()
        };
        others(before) == others(after)
    };
    let (Some(old), Some(new)) = (before.get("workflows"), after.get("workflows")) else {
        return false;
    };
    let count = |node: &Node| node.as_list().map_or(0, <[Node]>::len);
    same_but("workflows", before, after)
        && same_but(OVERRIDE, old, new)
        && new.get(OVERRIDE).map(count) == Some(entries)
}
