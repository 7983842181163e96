//! The patterns of a trigger's `branches`, `tags` and `paths`.

/// One pattern. Matching takes at most its length times the text's.
#[derive(Debug)]
pub struct FilterPattern {
    pub(crate) text: String,
    pub(crate) is_negated: bool,
    pieces: Vec<Piece>,
    /// The text with which every match starts, and that with which it ends.
    start: String,
    end: String,
}

#[derive(Debug)]
enum Piece {
    /// One character, which `?` makes optional and `+` lets repeat.
    Among {
        ranges: Vec<(char, char)>,
        is_optional: bool,
        repeats: bool,
    },
    /// `*`
    WithinFolder,
    /// `**`
    Anything,
    /// `**/`
    Folders,
}

impl Piece {
    /// The one character that it stands for, if it is so plain.
    fn character(&self) -> Option<char> {
        match self {
            Self::Among {
                ranges,
                is_optional: false,
                repeats: false,
            } if ranges.len() == 1 && ranges[0].0 == ranges[0].1 => Some(ranges[0].0),
            _ => None,
        }
    }
}

impl FilterPattern {
    /// The error says what is wrong with the pattern.
    pub fn new(text: &str) -> Result<Self, &'static str> {
        let body = text.strip_prefix('!').unwrap_or(text);
        if body.is_empty() {
            return Err("it is empty");
        }
        let (mut pieces, mut rest) = (Vec::new(), body.chars().peekable());
        while let Some(character) = rest.next() {
            let ranges = match (character, pieces.last_mut()) {
                ('*', _) => {
                    pieces.push(match rest.next_if_eq(&'*') {
                        None => Piece::WithinFolder,
                        Some(_) if rest.next_if_eq(&'/').is_some() => Piece::Folders,
                        Some(_) => Piece::Anything,
                    });
                    continue;
                }
                ('?' | '+', Some(last)) => {
                    if let Piece::Among {
                        is_optional,
                        repeats,
                        ..
                    } = last
                    {
                        *is_optional |= character == '?';
                        *repeats |= character == '+';
                    }
                    continue;
                }
                ('[', _) => class(&mut rest)?,
                ('\\', _) => {
                    let escaped = rest.next().unwrap_or('\\');
                    vec![(escaped, escaped)]
                }
                _ => vec![(character, character)],
            };
            pieces.push(Piece::Among {
                ranges,
                is_optional: false,
                repeats: false,
            });
        }
        let end: Vec<_> = pieces.iter().rev().map_while(Piece::character).collect();
        Ok(Self {
            start: pieces.iter().map_while(Piece::character).collect(),
            end: end.into_iter().rev().collect(),
            text: text.into(),
            is_negated: body.len() < text.len(),
            pieces,
        })
    }

    /// Whether the whole text fits, leaving a leading `!` aside.
    pub fn matches(&self, text: &str) -> bool {
        // Most texts fail on the plain start or end, which is far quicker to compare.
        if !text.starts_with(&self.start) || !text.ends_with(&self.end) {
            return false;
        }
        let characters: Vec<char> = text.chars().collect();
        // The offsets in the text at which the pieces so far can end.
        let mut ends = vec![false; characters.len() + 1];
        ends[0] = true;
        for piece in &self.pieces {
            let (mut before, mut any_before) = (ends[0], ends[0]);
            if let Piece::Among {
                is_optional: false, ..
            } = piece
            {
                ends[0] = false;
            }
            for (at, &character) in characters.iter().enumerate() {
                let (here, previous) = (ends[at + 1], ends[at]);
                ends[at + 1] = match piece {
                    Piece::WithinFolder => here || (previous && character != '/'),
                    Piece::Anything => here || previous,
                    Piece::Folders => here || (any_before && character == '/'),
                    Piece::Among {
                        ranges,
                        is_optional,
                        repeats,
                    } => {
                        let fits = |range: &(char, char)| (range.0..=range.1).contains(&character);
                        (here && *is_optional)
                            || ((before || (*repeats && previous)) && ranges.iter().any(fits))
                    }
                };
                (before, any_before) = (here, any_before || here);
            }
            if !ends.contains(&true) {
                return false;
            }
        }
        ends[characters.len()]
    }

    pub(crate) fn matches_everything(&self) -> bool {
        use Piece::{Anything, Folders, WithinFolder};
        matches!(
            self.pieces[..],
            [Anything] | [Folders, WithinFolder | Anything]
        )
    }

    /// The one name that it matches, if it has no special character.
    pub(crate) fn literal(&self) -> Option<&str> {
        (!self.text.contains(['*', '?', '+', '[', '!', '\\'])).then_some(&self.text)
    }
}

/// What stands between `[` and `]`.
fn class(rest: &mut impl Iterator<Item = char>) -> Result<Vec<(char, char)>, &'static str> {
    let mut members = Vec::new();
    loop {
        match rest.next().ok_or("a `[` is never closed")? {
            ']' if members.is_empty() => return Err("`[]` holds nothing"),
            ']' => break,
            member => members.push(member),
        }
    }
    let (mut ranges, mut members) = (Vec::new(), &members[..]);
    loop {
        members = match members {
            [from, '-', to, ..] if from > to => return Err("a range runs backwards"),
            [from, '-', to, others @ ..] => {
                ranges.push((*from, *to));
                others
            }
            [one, others @ ..] => {
                ranges.push((*one, *one));
                others
            }
            [] => return Ok(ranges),
        }
    }
}
