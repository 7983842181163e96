//! The curly quotes that chat programs and word processors put in place of straight ones.

pub const CURLY_QUOTES: [char; 4] = ['‘', '’', '“', '”'];
/// A quoted value that is longer than this is not searched for its end.
const LONGEST_VALUE: usize = 2_000;

/// The text as it was typed, before its quotes were curled.
pub fn straightened(text: &str) -> String {
    text.replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

/// For a text that starts with a curly quote: the length of the value up to and with its closing
/// quote, and what is between the two. The value ends on its line, where YAML lets a value end.
pub fn curly_quoted(text: &str) -> Option<(usize, String)> {
    let opener = text.chars().next().filter(|c| CURLY_QUOTES.contains(c))?;
    let closers = match opener {
        '‘' | '’' => ['‘', '’', '\''],
        _ => ['“', '”', '"'],
    };
    let line = text.char_indices().skip(1).take(LONGEST_VALUE);
    for (at, c) in line.take_while(|(_, c)| !matches!(c, '\n' | '\r')) {
        if !closers.contains(&c) {
            continue;
        }
        let end = at + c.len_utf8();
        let next = text[end..].trim_start_matches(' ').chars().next();
        if next.is_none_or(|next| ",]}:#\r\n".contains(next)) {
            return Some((end, straightened(&text[opener.len_utf8()..at])));
        }
        // The next value starts here, so this one was never closed.
        if c == opener && text[..at].ends_with([' ', '[', ',']) {
            return None;
        }
    }
    None
}
