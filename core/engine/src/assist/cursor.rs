//! What a cursor stands at, told from the text alone, since a half-typed entry is seldom valid YAML.

use std::ops::Range;

/// Lines to look back for the start of the entry.
const ENTRY_LINES: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct CursorContext<'a> {
    /// The tag whose value is being typed; none where a tag's name goes.
    pub tag: Option<&'a str>,
    /// The tags that the entry has before the cursor.
    pub earlier_tags: Vec<&'a str>,
    /// The word around the cursor, without quotes.
    pub word: Range<usize>,
    pub in_quotes: bool,
    pub in_list: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "_-.+".contains(c)
}

fn starts_entry(line: &str) -> bool {
    let line = line.trim_start();
    let after_dash = line.strip_prefix("- ").map(str::trim_start);
    let is_pair = |item: &str| item.trim_start_matches(is_in_word).starts_with(':');
    line.starts_with('{') || after_dash.is_some_and(|item| item.starts_with('{') || is_pair(item))
}

/// None outside `workflows`.
fn entry_start(before: &str) -> Option<usize> {
    let is_top_level_key = |line: &&str| {
        line.starts_with(|c: char| c.is_ascii_alphabetic()) && line.trim_end().ends_with(':')
    };
    let has_definitions = |line: &str| {
        [
            "ctk_versions:",
            "host_compilers:",
            "projects:",
            "gpus:",
            "tags:",
            "jobs:",
        ]
        .contains(&line.trim_end())
    };
    let section = before.rsplit('\n').skip(1).find(is_top_level_key);
    if section.is_some_and(|section| has_definitions(section) && before.contains("workflows:")) {
        return None;
    }
    let mut start = before.len() + 1;
    for line in before.rsplit('\n').take(ENTRY_LINES) {
        start -= line.len() + 1;
        if starts_entry(line) {
            break;
        }
    }
    Some(start)
}

impl<'a> CursorContext<'a> {
    /// None in a comment, and outside `workflows`.
    pub(crate) fn at(text: &'a str, offset: usize) -> Option<Self> {
        let (before, after) = text.split_at_checked(offset)?;
        let start = entry_start(before)?;
        let word = before.trim_end_matches(is_in_word).len()
            ..text.len() - after.trim_start_matches(is_in_word).len();
        let mut cursor = Self {
            tag: None,
            earlier_tags: Vec::new(),
            word,
            in_quotes: false,
            in_list: false,
        };
        let (mut quote, mut in_comment, mut braces, mut brackets) = (None, false, 0usize, 0usize);
        for (at, c) in before[start..]
            .char_indices()
            .map(|(at, c)| (start + at, c))
        {
            match c {
                '\n' if quote.is_none() => {
                    in_comment = false;
                    let continues_list = text[at + 1..].trim_start_matches(' ').starts_with("- ");
                    if braces + brackets == 0 {
                        cursor.in_list = continues_list;
                        cursor.tag = cursor.tag.filter(|_| continues_list);
                    }
                }
                _ if in_comment => {}
                _ if quote.is_some() => quote = quote.filter(|&open| open != c),
                '\'' | '"' => quote = Some(c),
                '#' => in_comment = true,
                '{' => (braces, cursor.tag) = (braces + 1, None),
                '}' => (braces, cursor.tag) = (braces.saturating_sub(1), None),
                '[' => brackets += 1,
                ']' => brackets = brackets.saturating_sub(1),
                ',' if brackets == 0 => cursor.tag = None,
                ':' => {
                    let key = text[start..at].trim_end_matches(['"', '\'']);
                    cursor.tag = Some(&key[key.trim_end_matches(is_in_word).len()..]);
                    cursor.earlier_tags.extend(cursor.tag);
                }
                _ => {}
            }
        }
        cursor.in_quotes = quote.is_some();
        cursor.in_list |= brackets > 0;
        let is_after_entry = braces == 0
            && before
                .trim_end_matches(is_in_word)
                .trim_end_matches(' ')
                .ends_with('}');
        (!in_comment && !is_after_entry).then_some(cursor)
    }
}
