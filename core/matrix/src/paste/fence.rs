//! Markdown code, as it is copied from a comment or a chat with the prose around it.

use std::ops::Range;

use super::extract::{Extract, Line, Unwrapped, lines};
use super::shape::has_definitions;

struct CodeBlock {
    mark: Range<usize>,
    inside: Range<usize>,
}

/// The first fence that speaks of jobs; failing that, such code in backticks; failing that, any fence.
pub(crate) fn unwrap(text: &str) -> Option<Unwrapped> {
    let has_jobs = |code: &CodeBlock| text[code.inside.clone()].contains("jobs");
    let code = fences(text)
        .find(has_jobs)
        .or_else(|| lines(text).find_map(inline_entry))
        .or_else(|| fences(text).next())?;
    // Then the fence is inside a matrix, and not around one.
    if has_definitions(&text[..code.inside.start]) || has_definitions(&text[code.inside.end..]) {
        return None;
    }
    let mut inside = Extract::default();
    inside.copy(text, code.inside);
    Some(Unwrapped {
        inside,
        mark: code.mark,
        name: "a Markdown fence",
    })
}

fn fences(text: &str) -> impl Iterator<Item = CodeBlock> {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let (opening, fence) = lines.find_map(|line| Some((line, fence_of(line)?)))?;
        let closing = lines.find(|line| line.content.starts_with(fence));
        let end = closing.map_or(text.len(), |line| line.whole().start);
        Some(CodeBlock {
            mark: opening.range(),
            inside: opening.next..end,
        })
    })
}

fn fence_of(line: Line<'_>) -> Option<&str> {
    let sign = line
        .content
        .chars()
        .next()
        .filter(|sign| matches!(sign, '`' | '~'))?;
    let language = line.content.trim_start_matches(sign);
    let fence = &line.content[..line.content.len() - language.len()];
    (fence.len() >= 3 && !language.contains('`')).then_some(fence)
}

/// An entry between backticks, in a line of prose.
fn inline_entry(line: Line) -> Option<CodeBlock> {
    let opener = line
        .content
        .find("`{")
        .or_else(|| line.content.find("`- {"))?;
    let (entry, _) = line.content[opener + 1..].split_once('`')?;
    let in_prose = line.is_code() && !line.content[..opener].contains(['{', '#']);
    let start = line.start + opener + 1;
    (in_prose && entry.contains("jobs")).then(|| CodeBlock {
        mark: start - 1..start,
        inside: start..start + entry.len(),
    })
}
