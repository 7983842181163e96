//! A shell script as far as its arguments matter: commands, `case` statements and functions.

use super::shell_words::{ShellToken, tokens};

/// Statements inside one another, past which the rest of the script is left unread.
const DEEPEST: usize = 32;
/// Words that start a command without being its program.
const KEYWORDS: [&str; 10] = [
    "if", "then", "elif", "else", "while", "until", "do", "!", "time", "exec",
];

pub(super) enum Statement<'a> {
    Command(Vec<&'a str>),
    Case {
        subject: &'a str,
        arms: Vec<Arm<'a>>,
    },
    Function {
        name: &'a str,
        body: Vec<Statement<'a>>,
    },
}

pub(super) struct Arm<'a> {
    pub patterns: Vec<&'a str>,
    pub body: Vec<Statement<'a>>,
}

pub(super) fn statements(text: &str) -> Vec<Statement<'_>> {
    let tokens = tokens(text);
    let mut parser = ScriptParser { rest: &tokens };
    let mut all = parser.block(0);
    // A closing word that nothing opened does not end the script.
    while parser.next().is_some() {
        all.extend(parser.block(0));
    }
    all
}

/// Every command of the statements, inside `case` statements too.
pub(super) fn commands<'s, 'a>(statements: &'s [Statement<'a>]) -> Vec<&'s [&'a str]> {
    let mut all = Vec::with_capacity(statements.len());
    for statement in statements {
        match statement {
            Statement::Command(words) => all.push(words.as_slice()),
            Statement::Case { arms, .. } => {
                all.extend(arms.iter().flat_map(|arm| commands(&arm.body)))
            }
            Statement::Function { .. } => {}
        }
    }
    all
}

struct ScriptParser<'t, 'a> {
    rest: &'t [ShellToken<'a>],
}

impl<'a> ScriptParser<'_, 'a> {
    fn next(&mut self) -> Option<ShellToken<'a>> {
        self.rest.split_off_first().copied()
    }

    /// Reads up to, and not including, the end of an arm, a `case` or a pair of braces.
    fn block(&mut self, depth: usize) -> Vec<Statement<'a>> {
        use ShellToken::{ArmEnd, Close, Open, Word};
        let mut block = Vec::new();
        loop {
            match *self.rest {
                _ if depth > DEEPEST => {
                    self.rest = &[];
                    return block;
                }
                [] | [ArmEnd | Word("esac" | "}"), ..] => return block,
                [Word(word), ..] if KEYWORDS.contains(&word) => _ = self.next(),
                [Word("case"), Word(subject), Word("in"), ..] => {
                    self.rest = &self.rest[3..];
                    let arms = self.arms(depth);
                    block.push(Statement::Case { subject, arms });
                }
                [Word("function"), Word(name), ..] | [Word(name), Open, Close, ..] => {
                    while self.next().is_some_and(|token| token != Word("{")) {}
                    let body = self.braces(depth);
                    block.push(Statement::Function { name, body });
                }
                [Word("{"), ..] => {
                    self.next();
                    block.extend(self.braces(depth));
                }
                [Word(_), ..] => block.push(Statement::Command(self.words())),
                _ => _ = self.next(),
            }
        }
    }

    fn braces(&mut self, depth: usize) -> Vec<Statement<'a>> {
        let body = self.block(depth + 1);
        self.next();
        body
    }

    fn words(&mut self) -> Vec<&'a str> {
        let mut words = Vec::new();
        while let [ShellToken::Word(word), ..] = *self.rest {
            words.push(word);
            self.next();
        }
        words
    }

    fn arms(&mut self, depth: usize) -> Vec<Arm<'a>> {
        let (mut arms, mut patterns) = (Vec::new(), Vec::new());
        while let Some(token) = self.next() {
            match token {
                ShellToken::Word("esac") => break,
                ShellToken::Word(pattern) => patterns.push(pattern),
                ShellToken::Close => arms.push(Arm {
                    patterns: std::mem::take(&mut patterns),
                    body: self.block(depth + 1),
                }),
                _ => {}
            }
        }
        arms
    }
}
