//! Cuts a filter into words.

use fanout_syntax::straightened;

#[derive(Default)]
pub(super) struct Word {
    /// Without its quotes. The items of a list in brackets are parted by `|`.
    pub text: String,
    /// A comma stands before it, so it does not continue the previous word.
    pub is_set_apart: bool,
}

/// Blanks and commas part words, unless they are in quotes or in the brackets after a tag.
pub(super) fn words(text: &str) -> Vec<Word> {
    let (mut words, mut word) = (Vec::new(), Word::default());
    let (mut quote, mut in_list) = (None, false);
    let text = straightened(text);
    let mut rest = text
        .trim()
        .trim_start_matches("- ")
        .trim_end_matches('?')
        .chars()
        .peekable();
    while let Some(c) = rest.next() {
        let awaits_value = word.text.ends_with([':', '=', '!', '|']);
        match c {
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => word.text.push(c),
            '\'' | '"' => quote = Some(c),
            '[' | ']' => in_list = c == '[',
            '{' | '}' if !word.text.starts_with("sm{") && word.text != "sm" => {}
            ',' if in_list => word.text.push('|'),
            _ if c.is_whitespace()
                && (awaits_value || rest.peek().is_some_and(|next| matches!(next, '=' | '|'))) => {}
            _ if c.is_whitespace() || c == ',' => {
                if !word.text.is_empty() {
                    words.push(std::mem::take(&mut word));
                }
                word.is_set_apart |= c == ',';
            }
            _ => word.text.push(c),
        }
    }
    words.extend((!word.text.is_empty()).then_some(word));
    words
}
