//! The flags that a shell script takes, with those of whatever it passes its arguments to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parsed_scripts::ParsedScripts;
use super::shell_script::{Arm, Statement, commands, statements};
use super::shell_words::unquoted;
use super::{RefusedFlag, path_beside};

/// Scripts that one job's script may reach, past which its flags count as unknown.
const MOST_SCRIPTS: usize = 64;
/// Commands that name the arguments without handing them to a program.
const ONLY_MENTION: [&str; 9] = [
    "echo", "printf", "for", "local", "declare", "readonly", "[", "[[", "test",
];

/// What a stretch of script does with the arguments that reach it.
#[derive(Clone, Default)]
pub(super) struct ShellFlags {
    /// Each `case` pattern or switch, and whether a value follows it.
    patterns: Vec<(String, bool)>,
    /// The file of the last `case`, if its last arm fails.
    refused_by: Option<String>,
    /// The arguments also go to something that cannot be read.
    is_partial: bool,
}

impl ShellFlags {
    pub(super) fn read(scripts: &ParsedScripts, path: &str, script: &[Statement]) -> Self {
        let mut reader = FlagReader {
            scripts,
            seen: FxHashSet::from_iter([(path.to_owned(), true)]),
            functions: FxHashMap::default(),
        };
        reader.walk(path, script, true)
    }

    pub(super) fn unknown<'a>(&self, arguments: &'a [String]) -> Vec<&'a String> {
        let mut words = arguments.iter().take_while(|word| *word != "--").peekable();
        let pattern_of = |word: &str| {
            self.patterns
                .iter()
                .find(|(pattern, _)| fits(pattern, word))
        };
        let mut unknown = Vec::new();
        while let Some(word) = words.next() {
            match pattern_of(word) {
                Some((_, true)) => _ = words.next(),
                // Whatever follows an unknown flag may be its value.
                None if word.starts_with('-') && !word.contains(['$', '`']) => {
                    unknown.push(word);
                    words.next_if(|next| !next.starts_with("--") && pattern_of(next).is_none());
                }
                _ => {}
            }
        }
        unknown
    }

    pub(super) fn refusals(&self, arguments: &[String]) -> Vec<RefusedFlag> {
        let Some(file) = self.refused_by.as_ref().filter(|_| !self.is_partial) else {
            return Vec::new();
        };
        let refusal = |flag: &String| RefusedFlag {
            flag: flag.clone(),
            value: None,
            file: file.clone(),
            allowed: self
                .patterns
                .iter()
                .map(|(pattern, _)| pattern.clone())
                .collect(),
        };
        self.unknown(arguments).into_iter().map(refusal).collect()
    }

    fn partial() -> Self {
        Self {
            is_partial: true,
            ..Self::default()
        }
    }

    fn then(&mut self, later: Self) {
        if !later.patterns.is_empty() || later.refused_by.is_some() {
            self.refused_by = later.refused_by;
        }
        for pattern in later.patterns {
            if !self.patterns.contains(&pattern) {
                self.patterns.push(pattern);
            }
        }
        self.is_partial |= later.is_partial;
    }
}

/// Only the start of a pattern with a wildcard is compared, so that doubt counts as a match.
fn fits(pattern: &str, word: &str) -> bool {
    match pattern.find(['*', '?', '[', '$']) {
        Some(wildcard) => word.starts_with(&pattern[..wildcard]),
        None => pattern == word,
    }
}

struct ShellFunction {
    flags: ShellFlags,
    exits: bool,
}

struct FlagReader<'a> {
    scripts: &'a ParsedScripts,
    /// Each script that was read, and whether the arguments reached it.
    seen: FxHashSet<(String, bool)>,
    functions: FxHashMap<String, ShellFunction>,
}

impl FlagReader<'_> {
    fn walk(&mut self, path: &str, block: &[Statement], given_arguments: bool) -> ShellFlags {
        let (mut flags, mut has_arguments) = (ShellFlags::default(), given_arguments);
        let mut has_switch_list = false;
        for statement in block {
            match statement {
                Statement::Function { name, body } => {
                    let (flags, exits) = (self.walk(path, body, true), self.fails(body, false));
                    self.functions
                        .insert((*name).into(), ShellFunction { flags, exits });
                }
                Statement::Case { subject, arms } if has_arguments => {
                    flags.then(self.case(path, subject, arms, has_switch_list));
                }
                Statement::Case { .. } => {}
                Statement::Command(words) => match words.as_slice() {
                    ["set", "--"] => has_arguments = false,
                    ["set", "--", ..] => has_arguments = given_arguments,
                    ["source" | ".", file, own @ ..] => {
                        let passes =
                            has_arguments && (own.is_empty() || own.iter().any(is_all_arguments));
                        flags.then(self.follow(path, file, passes));
                    }
                    words if has_arguments && words.iter().any(may_name_all_arguments) => {
                        let switches = switch_list(words);
                        has_switch_list |= switches.is_some();
                        flags.then(switches.unwrap_or_else(|| self.command(path, words)));
                    }
                    _ => {}
                },
            }
        }
        flags
    }

    fn case(&self, path: &str, subject: &str, arms: &[Arm], has_switch_list: bool) -> ShellFlags {
        let mut flags = ShellFlags::default();
        let mut ends_at_dashes = false;
        for (arm, pattern) in arms
            .iter()
            .flat_map(|arm| arm.patterns.iter().map(move |one| (arm, unquoted(one))))
        {
            match pattern.as_str() {
                "--" => ends_at_dashes = true,
                "*" | "-*" | "--*" | "-?*" if self.fails(&arm.body, true) => {
                    flags.refused_by = Some(path.into())
                }
                "*" => {}
                flag if flag.starts_with('-') => {
                    let takes_value = !flag.contains('*') && takes_a_value(arm);
                    flags.patterns.push((pattern, takes_value));
                }
                _ => {}
            }
        }
        let is_on_arguments =
            !flags.patterns.is_empty() || matches!(&*unquoted(subject), "$1" | "${1}");
        // After a switch list, only the switches come before the `--` at which the loop ends.
        if !is_on_arguments || (has_switch_list && ends_at_dashes) {
            flags.refused_by = None;
        }
        flags
    }

    /// Whether the statements end the script, or with `or_return` the function, with a failure.
    fn fails(&self, body: &[Statement], or_return: bool) -> bool {
        commands(body).iter().any(|words| match **words {
            ["exit" | "return", "0"] | ["return"] => false,
            ["exit", ..] => true,
            ["return", ..] => or_return,
            [name, ..] => self
                .functions
                .get(name)
                .is_some_and(|function| function.exits),
            [] => false,
        })
    }

    fn command(&mut self, path: &str, words: &[&str]) -> ShellFlags {
        // An array may hold a command to run later.
        if let [.., last] = words
            && let Some((_, items)) = last.split_once("=(")
            && let Some(Statement::Command(inner)) = statements(items).first()
            && !inner.iter().any(|word| word.contains("=("))
        {
            return self.command(path, inner);
        }
        let before = words
            .iter()
            .position(is_all_arguments)
            .map(|at| &words[..at]);
        let (program, before) = match before {
            Some(before @ [program, ..]) if !ONLY_MENTION.contains(program) => (program, before),
            _ => return ShellFlags::default(),
        };
        let script = before.iter().rfind(|word| unquoted(word).ends_with(".sh"));
        match (script, self.functions.get(*program)) {
            (Some(script), _) => self.follow(path, script, true),
            (None, Some(function)) => function.flags.clone(),
            (None, None) => ShellFlags::partial(),
        }
    }

    /// Reads the script that a word names. Its functions count even if the arguments do not reach it.
    fn follow(&mut self, from: &str, word: &str, passes_arguments: bool) -> ShellFlags {
        let found = places(from, word).find_map(|path| Some((self.scripts.get(&path)?, path)));
        match found {
            Some((script, path)) if self.seen.len() < MOST_SCRIPTS => {
                match self.seen.insert((path.clone(), passes_arguments)) {
                    true => self.walk(&path, script.statements(), passes_arguments),
                    false => ShellFlags::default(),
                }
            }
            _ if passes_arguments => ShellFlags::partial(),
            _ => ShellFlags::default(),
        }
    }
}

/// A quick test that most words fail.
fn may_name_all_arguments(word: &&str) -> bool {
    word.bytes().any(|byte| matches!(byte, b'@' | b'*'))
}

fn is_all_arguments(word: &&str) -> bool {
    matches!(word.trim_matches('"'), "$@" | "${@}" | "$*")
}

/// The switches of a call like `x=$(extract_switches.sh -a -b -- "$@")`.
fn switch_list(words: &[&str]) -> Option<ShellFlags> {
    let (_, call) = words.iter().find_map(|word| word.split_once("$("))?;
    let inner: Vec<_> = call.split_whitespace().collect();
    let end = inner
        .windows(2)
        .position(|pair| pair[0] == "--" && pair[1].contains("$@"))?;
    let switches = inner[..end]
        .iter()
        .map(|word| unquoted(word))
        .filter(|word| word.starts_with('-'));
    Some(ShellFlags {
        patterns: switches.map(|switch| (switch, false)).collect(),
        ..ShellFlags::default()
    })
}

fn takes_a_value(arm: &Arm) -> bool {
    let commands = commands(&arm.body);
    let shifts = commands
        .iter()
        .filter(|words| words.first() == Some(&"shift"));
    let reads_the_next = |word: &&str| {
        ["$2", "${2", "[1]}", "[@]:2}"]
            .iter()
            .any(|form| word.contains(form))
    };
    shifts.map(|words| words.len()).sum::<usize>() > 1
        || commands.iter().copied().flatten().any(reads_the_next)
}

/// Where a script's path may point. Scripts start it with a variable for their own folder or the root.
fn places(from: &str, word: &str) -> impl Iterator<Item = String> {
    let text = word.replace(['"', '\''], "");
    let known = match (text.rfind([')', '}']), text.rfind('$')) {
        (Some(end), Some(start)) if start < end => &text[end + 1..],
        (_, Some(start)) => text[start..].split_once('/').map_or("", |(_, rest)| rest),
        _ => &text,
    };
    let places =
        [from, "", "ci/"].map(|beside| path_beside(beside, known).filter(|_| !known.is_empty()));
    places.into_iter().flatten()
}
