//! CI's patterns are Python's regular expressions. This rewrites one for `regex-lite`, and refuses
//! what Python would refuse or what `regex-lite` would read in another way.

use std::str::Chars;

use regex_lite::{Regex, RegexBuilder};

const COMPILED_BYTES: usize = 1 << 16;
/// About as many states as fit in those bytes.
const MOST_STATES: usize = 2_048;

#[derive(Debug)]
pub struct PathRegex {
    regex: Regex,
    /// What every match starts with, which spares most paths the matcher.
    prefix: String,
    /// The size of the rest, with counted repeats written out; 0 when the prefix is all.
    rest_size: usize,
    /// CI only puts `^` in front, so what follows a `|` outside brackets matches anywhere.
    pub has_loose_branch: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum RegexRefusal {
    /// Python refuses it too.
    Invalid(String),
    /// Python has this construct and Fanout does not.
    Unsupported(&'static str),
}

fn invalid<T>(problem: &str) -> Result<T, RegexRefusal> {
    Err(RegexRefusal::Invalid(problem.to_owned()))
}

impl PathRegex {
    pub fn new(source: &str) -> Result<Self, RegexRefusal> {
        let body = source.strip_prefix('^').unwrap_or(source);
        let mut rewriter = RegexRewriter {
            chars: body.chars(),
            out: "^".to_owned(),
            depth: 0,
            copies: 1,
            has_loose_branch: false,
        };
        rewriter.run()?;
        let regex = RegexBuilder::new(&rewriter.out)
            .size_limit(COMPILED_BYTES)
            .build();
        let has_loose_branch = rewriter.has_loose_branch;
        let (prefix, rest) = if has_loose_branch {
            (String::new(), body)
        } else {
            literal_prefix(body)
        };
        Ok(Self {
            regex: regex.map_err(|error| RegexRefusal::Invalid(error.to_string()))?,
            prefix,
            rest_size: rest.len().saturating_mul(rewriter.copies).min(MOST_STATES),
            has_loose_branch,
        })
    }

    /// What `check_matching_cost` needs to know.
    pub fn cost(&self) -> (&str, usize) {
        (&self.prefix, self.rest_size)
    }

    pub fn matches(&self, path: &str) -> bool {
        path.starts_with(&self.prefix) && (self.rest_size == 0 || self.regex.is_match(path))
    }
}

fn literal_prefix(mut rest: &str) -> (String, &str) {
    let mut prefix = String::new();
    loop {
        let mut chars = rest.chars();
        let literal = match chars.next() {
            Some('\\') => chars.next().filter(char::is_ascii_punctuation),
            next => next.filter(|&c| !".^$*+?{[()|".contains(c)),
        };
        match literal.filter(|_| !chars.as_str().starts_with(['*', '+', '?', '{'])) {
            Some(literal) => prefix.push(literal),
            None => return (prefix, rest),
        }
        rest = chars.as_str();
    }
}

struct RegexRewriter<'a> {
    chars: Chars<'a>,
    out: String,
    depth: usize,
    /// The product of the counts of all repeats.
    copies: usize,
    has_loose_branch: bool,
}

impl RegexRewriter<'_> {
    fn run(&mut self) -> Result<(), RegexRefusal> {
        let mut repeatable = false;
        while let Some(next) = self.chars.next() {
            if let Some(repeat) = self.repetition(next) {
                self.repeat(&repeat, std::mem::take(&mut repeatable))?;
                continue;
            }
            repeatable = !"^$(|".contains(next);
            match next {
                '\\' => repeatable = self.escape(false)?,
                '[' => self.class()?,
                '(' => self.group()?,
                ')' | '|' | '^' | '$' | '.' => self.out.push(next),
                _ => self.literal(next),
            }
            self.has_loose_branch |= next == '|' && self.depth == 0;
            self.depth = self.depth.saturating_sub(usize::from(next == ')'));
        }
        Ok(())
    }

    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.chars.as_str().strip_prefix(prefix);
        rest.map(|rest| self.chars = rest.chars()).is_some()
    }

    /// The longest run of characters that pass, without taking it.
    fn peek(&self, passes: fn(char) -> bool) -> String {
        self.chars.clone().take_while(|&c| passes(c)).collect()
    }

    fn literal(&mut self, literal: char) {
        self.out
            .push_str(&regex_lite::escape(literal.encode_utf8(&mut [0; 4])));
    }

    /// A brace that does not hold counts is a literal in Python, and `{,3}` starts at 0.
    fn repetition(&mut self, next: char) -> Option<String> {
        if next != '{' {
            return "*+?".contains(next).then(|| next.to_string());
        }
        let counts = self.peek(|c| c.is_ascii_digit() || c == ',');
        let is_counts = !counts.is_empty() && counts.matches(',').count() < 2;
        (is_counts && self.take(&format!("{counts}}}"))).then(|| format!("{{0{counts}}}"))
    }

    fn repeat(&mut self, repeat: &str, repeatable: bool) -> Result<(), RegexRefusal> {
        if !repeatable {
            return invalid("nothing to repeat; for any text write .* and not *");
        }
        if self.take("+") {
            return Err(RegexRefusal::Unsupported("a possessive repeat"));
        }
        // A lazy repeat matches the same paths.
        self.take("?");
        let count = repeat
            .split(['{', ',', '}'])
            .filter_map(|count| count.parse().ok())
            .fold(1, usize::max);
        self.copies = self.copies.saturating_mul(count);
        self.out.push_str(repeat);
        Ok(())
    }

    /// Gives whether the escape can be repeated.
    fn escape(&mut self, in_class: bool) -> Result<bool, RegexRefusal> {
        match self.chars.next() {
            None => return invalid("it ends in a backslash"),
            Some('b') if in_class => self.literal('\u{8}'),
            Some(anchor @ ('A' | 'Z' | 'b' | 'B')) if !in_class => {
                self.out
                    .extend(['\\', if anchor == 'Z' { 'z' } else { anchor }]);
                return Ok(false);
            }
            Some('0'..='9') => {
                return Err(RegexRefusal::Unsupported(
                    "a back-reference or an octal escape",
                ));
            }
            Some('N') => return Err(RegexRefusal::Unsupported("a named character")),
            Some(known) if "dDsSwWafnrtvxuU".contains(known) => self.out.extend(['\\', known]),
            Some(letter) if letter.is_ascii_alphabetic() => {
                return invalid(&format!("bad escape \\{letter}"));
            }
            Some(literal) => self.literal(literal),
        }
        Ok(true)
    }

    /// Python has no nested classes, POSIX classes or set operations.
    fn class(&mut self) -> Result<(), RegexRefusal> {
        let opening = if self.take("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        loop {
            self.member()?;
            if !self.chars.as_str().starts_with("-]") && self.take("-") {
                self.out.push('-');
                self.member()?;
            }
            if self.take("]") {
                self.out.push(']');
                return Ok(());
            }
        }
    }

    fn member(&mut self) -> Result<(), RegexRefusal> {
        match self.chars.next() {
            None => return invalid("a [ is not closed"),
            Some('\\') => drop(self.escape(true)?),
            Some(member) => self.literal(member),
        }
        Ok(())
    }

    fn group(&mut self) -> Result<(), RegexRefusal> {
        for (start, construct) in [
            ("?=", "a look-ahead"),
            ("?!", "a look-ahead"),
            ("?<=", "a look-behind"),
            ("?<!", "a look-behind"),
            ("?P=", "a back-reference"),
            ("?>", "an atomic group"),
            ("?(", "a condition"),
            ("?#", "a comment"),
        ] {
            if self.take(start) {
                return Err(RegexRefusal::Unsupported(construct));
            }
        }
        self.depth += 1;
        let mut flags = String::new();
        if self.take("?P<") {
            let name = self.peek(|c| c.is_alphanumeric() || c == '_');
            if name.is_empty() || !self.take(&format!("{name}>")) {
                return invalid("a group has a bad name");
            }
        } else if self.take("?") {
            flags = self.peek(|c| "aiLmsux-".contains(c));
            if !self.take(&format!("{flags}:")) {
                return invalid(
                    "CI puts ^ in front, so flags need a group of their own, as in (?i:readme)",
                );
            }
            if flags.contains(['a', 'L', 'u', 'x']) {
                return Err(RegexRefusal::Unsupported("a flag other than i, m and s"));
            }
        }
        self.out.push_str(&format!("(?{flags}:"));
        Ok(())
    }
}
