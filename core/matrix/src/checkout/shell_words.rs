//! Shell text as words and operators, without comments and here-documents.

/// Quotes and brackets inside one another, past which the rest of the text counts as one word.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ShellToken<'a> {
    /// As written, with its quotes and substitutions.
    Word(&'a str),
    /// A line break, `;`, `&`, `&&` or `||`.
    CommandEnd,
    /// `;;`, `;&` or `;;&`.
    ArmEnd,
    Pipe,
    Open,
    Close,
}

pub(super) fn tokens(text: &str) -> Vec<ShellToken<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    let mut document_ends = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\u{feff}']);
        let (token, length) = match rest.as_bytes() {
            [] => return tokens,
            [b'\\', b'\n', ..] => (None, 2),
            [b'\\', b'\r', b'\n', ..] => (None, 3),
            [b'#', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
            [b'\n', ..] => (
                Some(ShellToken::CommandEnd),
                documents_length(rest, &mut document_ends),
            ),
            [b';', b';', b'&', ..] => (Some(ShellToken::ArmEnd), 3),
            [b';', b';' | b'&', ..] => (Some(ShellToken::ArmEnd), 2),
            [b'|', b'|', ..] => (Some(ShellToken::CommandEnd), 2),
            [b';' | b'&', ..] => (Some(ShellToken::CommandEnd), 1),
            [b'|', ..] => (Some(ShellToken::Pipe), 1),
            [b'(', ..] => (Some(ShellToken::Open), 1),
            [b')', ..] => (Some(ShellToken::Close), 1),
            [b'<', b'<', b'<', ..] => (None, 3),
            [b'<', b'<', ..] => {
                let name = rest.trim_start_matches(['<', '-', ' ']);
                let length = word_length(name.as_bytes());
                document_ends.push(unquoted(&name[..length]));
                (None, rest.len() - name.len() + length)
            }
            bytes => {
                let length = word_length(bytes);
                (Some(ShellToken::Word(&rest[..length])), length)
            }
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
}

/// The length of a line break and of the here-documents that follow it.
fn documents_length(text: &str, ends: &mut Vec<String>) -> usize {
    let mut length = 1;
    for end in ends.drain(..) {
        for line in text[length..].split_inclusive('\n') {
            length += line.len();
            if line.trim() == end {
                break;
            }
        }
    }
    length
}

fn word_length(bytes: &[u8]) -> usize {
    let (mut at, mut closers) = (0, Vec::new());
    while at < bytes.len() && closers.len() < DEEPEST {
        let (byte, inside) = (bytes[at], closers.last().copied());
        let before = at.checked_sub(1).map(|before| bytes[before]);
        match (byte, inside) {
            _ if inside == Some(byte) => _ = closers.pop(),
            (_, Some(b'\'')) => {}
            (b'\\', None) if matches!(bytes.get(at + 1), Some(b'\r' | b'\n')) && at > 0 => {
                return at;
            }
            (b'\\', _) => at += 1,
            (b'(', _) if before == Some(b'$') => closers.push(b')'),
            (b'{', _) if before == Some(b'$') => closers.push(b'}'),
            (b'`', _) => closers.push(byte),
            (_, Some(b'"' | b'`')) => {}
            (b'"' | b'\'', _) => closers.push(byte),
            (b'(', Some(b')')) => closers.push(b')'),
            (b'(', None) if before == Some(b'=') => closers.push(b')'),
            (b'#', Some(b')')) if before.is_some_and(|before| before.is_ascii_whitespace()) => {
                at += bytes[at..]
                    .iter()
                    .take_while(|&&byte| byte != b'\n')
                    .count();
            }
            (b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'(' | b')', None) => return at,
            _ => {}
        }
        at += 1;
    }
    bytes.len()
}

pub(super) fn unquoted(word: &str) -> String {
    let (mut text, mut quote, mut characters) = (String::new(), None, word.chars());
    while let Some(character) = characters.next() {
        match (character, quote) {
            _ if quote == Some(character) => quote = None,
            ('"' | '\'', None) => quote = Some(character),
            ('\\', None | Some('"')) => text.extend(characters.next()),
            _ => text.push(character),
        }
    }
    text
}

/// The words of the first command of a line, without their quotes.
pub(crate) fn command_words(line: &str) -> Vec<String> {
    let words = tokens(line).into_iter().map_while(|token| match token {
        ShellToken::Word(word) => Some(unquoted(word)),
        _ => None,
    });
    words.collect()
}
