//! Patterns as Python's `fnmatchcase` reads them: `*` and `?` match `/` too.

#[derive(Debug)]
pub struct Glob {
    prefix: String,
    rest: Vec<GlobToken>,
    rest_bytes: usize,
}

#[derive(Debug)]
enum GlobToken {
    Star,
    Literal(char),
    Class {
        negated: bool,
        ranges: Vec<(char, char)>,
    },
}

impl GlobToken {
    fn accepts(&self, next: char) -> bool {
        match self {
            Self::Star => true,
            Self::Literal(wanted) => *wanted == next,
            Self::Class { negated, ranges } => {
                ranges
                    .iter()
                    .any(|&(low, high)| low <= next && next <= high)
                    != *negated
            }
        }
    }
}

impl Glob {
    pub fn new(pattern: &str) -> Self {
        let (prefix, wild) =
            pattern.split_at(pattern.find(['*', '?', '[']).unwrap_or(pattern.len()));
        let chars: Vec<char> = wild.chars().collect();
        let last_bracket = chars.iter().rposition(|&c| c == ']').unwrap_or(0);
        let (mut rest, mut at) = (Vec::new(), 0);
        while let Some(&next) = chars.get(at) {
            at += 1;
            let (token, length) = match next {
                '*' => (GlobToken::Star, 0),
                '?' => (class_of(true, &[]), 0),
                '[' if at < last_bracket => {
                    class(&chars[at..]).unwrap_or((GlobToken::Literal('['), 0))
                }
                _ => (GlobToken::Literal(next), 0),
            };
            rest.push(token);
            at += length;
        }
        Self {
            prefix: prefix.to_owned(),
            rest,
            rest_bytes: wild.len(),
        }
    }

    /// What `check_matching_cost` needs to know.
    pub fn cost(&self) -> (&str, usize) {
        (&self.prefix, self.rest_bytes)
    }

    pub fn matches(&self, path: &str) -> bool {
        let Some(text) = path.strip_prefix(&self.prefix) else {
            return false;
        };
        // Only the last star ever needs to take more.
        let (mut at, mut text, mut retry) = (0, text.chars(), None);
        loop {
            let token = self.rest.get(at);
            at += 1;
            if let Some(GlobToken::Star) = token {
                retry = Some((at, text.clone()));
                continue;
            }
            match (token, text.next()) {
                (None, None) => return true,
                (Some(token), Some(next)) if token.accepts(next) => continue,
                _ => {}
            }
            let Some((after_star, remaining)) = &mut retry else {
                return false;
            };
            if remaining.next().is_none() {
                return false;
            }
            (at, text) = (*after_star, remaining.clone());
        }
    }
}

pub(crate) fn any_matches(globs: &[Glob], path: &str) -> bool {
    globs.iter().any(|glob| glob.matches(path))
}

/// The class that starts after a `[`, and its length. A `]` that comes first is a member.
fn class(chars: &[char]) -> Option<(GlobToken, usize)> {
    let negated = chars.first() == Some(&'!');
    let start = usize::from(negated);
    let end = start + 1 + chars.get(start + 1..)?.iter().position(|&c| c == ']')?;
    Some((class_of(negated, &chars[start..end]), end + 1))
}

fn class_of(negated: bool, mut members: &[char]) -> GlobToken {
    let mut ranges = Vec::new();
    loop {
        let (range, rest) = match members {
            [low, '-', high, rest @ ..] => ((*low, *high), rest),
            [only, rest @ ..] => ((*only, *only), rest),
            [] => return GlobToken::Class { negated, ranges },
        };
        ranges.push(range);
        members = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn patterns_match_as_fnmatchcase_does() {
        for (pattern, path, expected) in [
            ("core/*", "core/src/a.c", true),
            ("core/*", "Core/a.c", false),
            ("core", "core/a.c", false),
            ("a.c", "core/a.c", false),
            ("a?b", "a/b", true),
            ("a?b", "ab", false),
            ("?.md", "é.md", true),
            ("**/*.md", "a.md", false),
            ("**/*.md", "x/y/a.md", true),
            ("*a*b", "xaxbxb", true),
            ("*a*b", "xaxbx", false),
            ("[a-z].c", "q.c", true),
            ("[a-z].c", "Q.c", false),
            ("[!a].c", "a.c", false),
            ("[!a].c", "b.c", true),
            ("[^a]", "^", true),
            ("[]a]", "]", true),
            ("[!]a]", "b", true),
            ("[a-]", "-", true),
            ("[z-a]", "m", false),
            ("a[b", "a[b", true),
            ("[]", "[]", true),
            ("[!]", "[!]", true),
            ("a\\*", "a\\b", true),
            ("a+(b).c", "a+(b).c", true),
        ] {
            assert_eq!(
                Glob::new(pattern).matches(path),
                expected,
                "{pattern} on {path}"
            );
        }
    }
}
