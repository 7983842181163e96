//! The parameters that a PowerShell script declares in its `Param(…)` block.

use super::RefusedFlag;

/// What PowerShell adds to a script that uses `[Parameter(…)]`. These take no value.
const COMMON_SWITCHES: [&str; 2] = ["Verbose", "Debug"];
const COMMON_OPTIONS: [&str; 9] = [
    "ErrorAction",
    "ErrorVariable",
    "InformationAction",
    "InformationVariable",
    "OutBuffer",
    "OutVariable",
    "PipelineVariable",
    "WarningAction",
    "WarningVariable",
];

#[derive(Default)]
pub(super) struct Parameters {
    file: String,
    declared: Vec<Parameter>,
    /// With `[Parameter(…)]` or `[CmdletBinding()]`, an unknown flag stops the script.
    is_strict: bool,
    takes_remaining: bool,
}

#[derive(Default)]
struct Parameter {
    /// Its aliases, then its own name.
    names: Vec<String>,
    is_switch: bool,
    /// Empty when any value will do.
    values: Vec<String>,
}

impl Parameters {
    pub(super) fn read(path: &str, text: &str) -> Self {
        let mut parameters = Self {
            file: path.into(),
            ..Self::default()
        };
        let code = without_comments(text);
        let mut rest = code.trim_start_matches('\u{feff}').trim_start();
        while let Some((attribute, after)) = bracketed(rest, '[') {
            parameters.is_strict |= starts_with(attribute, "CmdletBinding");
            rest = after.trim_start();
        }
        let block = rest
            .get("param".len()..)
            .filter(|_| starts_with(rest, "param"));
        if let Some((block, _)) = block.and_then(|block| bracketed(block.trim_start(), '(')) {
            items(block).for_each(|declaration| parameters.declare(declaration));
        }
        parameters
    }

    fn declare(&mut self, declaration: &str) {
        let (mut parameter, mut rest) = (Parameter::default(), declaration);
        while let Some((attribute, after)) = bracketed(rest, '[') {
            let (name, list) = attribute.split_at(attribute.find('(').unwrap_or(attribute.len()));
            let list = items(bracketed(list, '(').map_or("", |(list, _)| list));
            let mut list = list.map(|item| item.trim_matches(['"', '\'']).to_owned());
            match name.trim().to_ascii_lowercase().as_str() {
                "alias" => parameter.names.extend(list),
                "validateset" => parameter
                    .values
                    .extend(list.filter(|item| !starts_with(item, "IgnoreCase"))),
                "switch" => parameter.is_switch = true,
                "parameter" => {
                    self.is_strict = true;
                    self.takes_remaining |= list.any(|item| {
                        starts_with(&item, "ValueFromRemainingArguments")
                            && !item.to_ascii_lowercase().ends_with("$false")
                    });
                }
                _ => {}
            }
            rest = after.trim_start();
        }
        let name = rest
            .trim_start_matches('$')
            .split(|c: char| c.is_whitespace() || c == '=')
            .next();
        parameter
            .names
            .extend(name.filter(|name| !name.is_empty()).map(String::from));
        self.declared.push(parameter);
    }

    /// The parameter with this name, or the only one whose name starts so.
    fn named(&self, flag: &str) -> Option<&Parameter> {
        let with = |fits: fn(&str, &str) -> bool| {
            let all = self.declared.iter();
            all.filter(move |parameter| parameter.names.iter().any(|name| fits(name, flag)))
        };
        let mut prefixed = with(starts_with);
        let only_prefixed = prefixed.next().filter(|_| prefixed.next().is_none());
        with(str::eq_ignore_ascii_case).next().or(only_prefixed)
    }

    fn is_flag(&self, word: &str) -> bool {
        word.strip_prefix('-')
            .is_some_and(|name| name.starts_with('-') || self.named(name).is_some())
    }

    /// Every unknown flag and every value outside its set, whether or not the script stops at it.
    pub(super) fn mistakes(&self, arguments: &[String]) -> Vec<RefusedFlag> {
        let (mut words, mut mistakes) = (
            arguments.iter().take_while(|word| *word != "--").peekable(),
            Vec::new(),
        );
        while let Some(word) = words.next() {
            let Some(flag) = word
                .strip_prefix('-')
                .filter(|flag| !flag.is_empty() && !flag.contains('$'))
            else {
                continue;
            };
            let (name, joined) = flag
                .split_once(':')
                .map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value = || joined.or_else(|| words.next().map(String::as_str));
            let is_one_of = |common: &[&str]| common.iter().any(|known| starts_with(known, name));
            let (value, allowed) = match self.named(name) {
                Some(parameter) if parameter.is_switch => continue,
                Some(Parameter { values, .. }) => match value() {
                    Some(value)
                        if !values.is_empty()
                            && !value.contains('$')
                            && !values.iter().any(|one| one.eq_ignore_ascii_case(value)) =>
                    {
                        (Some(value.to_owned()), values.clone())
                    }
                    _ => continue,
                },
                None if is_one_of(&COMMON_SWITCHES) => continue,
                None => {
                    // Whatever follows an unknown flag may be its value.
                    words.next_if(|next| joined.is_none() && !self.is_flag(next));
                    if is_one_of(&COMMON_OPTIONS) {
                        continue;
                    }
                    let first_names = self.declared.iter().filter_map(|one| one.names.first());
                    (None, first_names.map(|name| format!("-{name}")).collect())
                }
            };
            mistakes.push(RefusedFlag {
                flag: format!("-{name}"),
                value,
                file: self.file.clone(),
                allowed,
            });
        }
        mistakes
    }

    pub(super) fn refusals(&self, arguments: &[String]) -> Vec<RefusedFlag> {
        let mut mistakes = self.mistakes(arguments);
        mistakes.retain(|one| one.value.is_some() || (self.is_strict && !self.takes_remaining));
        mistakes
    }
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len())
        .is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// Each character outside quotes, with its offset and how many brackets are open after it.
fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    let (mut quote, mut depth) = (None, 0);
    text.char_indices().filter_map(move |(at, character)| {
        match (character, quote) {
            _ if quote == Some(character) => quote = None,
            (_, Some(_)) => {}
            ('"' | '\'', None) => quote = Some(character),
            _ => {
                depth +=
                    i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
                return Some((at, character, depth));
            }
        }
        None
    })
}

/// What lies between the bracket that `text` starts with and its partner, and what follows.
fn bracketed(text: &str, opening: char) -> Option<(&str, &str)> {
    text.strip_prefix(opening)?;
    let (end, ..) = outside_quotes(text).find(|&(_, _, depth)| depth == 0)?;
    Some((&text[1..end], &text[end + 1..]))
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let commas =
        outside_quotes(list).filter(|&(_, character, depth)| character == ',' && depth == 0);
    let mut start = 0;
    let ends = commas.map(|(at, ..)| at).chain([list.len()]);
    ends.map(move |end| list[std::mem::replace(&mut start, end + 1)..end].trim())
        .filter(|item| !item.is_empty())
}

fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    loop {
        let comment = outside_quotes(rest).find(|&(_, character, _)| character == '#');
        let Some((at, ..)) = comment else {
            return code + rest;
        };
        let (before, end) = rest[..at]
            .strip_suffix('<')
            .map_or((&rest[..at], "\n"), |before| (before, "#>"));
        code.extend([before, " "]);
        rest = rest[at..].split_once(end).map_or("", |(_, after)| after);
    }
}
