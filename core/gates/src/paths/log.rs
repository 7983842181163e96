//! The headers and messages that `git show`, `git log` and `git format-patch` put before the paths.

/// Follows a text line by line, and keeps the message of the head commit.
#[derive(Default)]
pub(super) struct CommitHeaders {
    pub commits: usize,
    pub message: String,
    section: LogSection,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum LogSection {
    #[default]
    Paths,
    /// From `commit` to the first blank line.
    Header,
    /// Lines that are indented by four spaces.
    Message,
    /// What `git notes` has added, which CI does not read.
    Notes,
    /// From `From` to `---` in the output of `git format-patch`.
    Mail,
}

impl CommitHeaders {
    /// Whether the line belongs to a header or a message, and so is no path.
    pub(super) fn takes(&mut self, line: &str) -> bool {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let second = rest.split(' ').next().unwrap_or_default();
        let is_indented = line.is_empty() || line.starts_with("    ");
        match self.section {
            LogSection::Mail if line == "---" || first == "diff" => {
                self.section = LogSection::Paths
            }
            LogSection::Mail => self.keep(line),
            _ if first == "commit" && is_sha(second) => self.start(LogSection::Header),
            _ if first == "From" && is_sha(second) => {
                // A series of patches ends with the head commit, while a log starts with it.
                *self = Self::default();
                self.start(LogSection::Mail);
            }
            LogSection::Header if line.is_empty() => self.section = LogSection::Message,
            LogSection::Header if first.ends_with(':') => {}
            LogSection::Header | LogSection::Message if is_indented => self.keep(line),
            LogSection::Message if line.starts_with("Notes") && line.ends_with(':') => {
                self.section = LogSection::Notes;
            }
            LogSection::Notes if is_indented => {}
            // `--oneline` gives the commit and its subject.
            _ if is_sha(first) && !rest.is_empty() => {
                self.start(LogSection::Paths);
                self.keep(rest);
            }
            _ => {
                self.section = LogSection::Paths;
                return false;
            }
        }
        true
    }

    fn start(&mut self, section: LogSection) {
        self.commits += 1;
        self.section = section;
    }

    fn keep(&mut self, line: &str) {
        if self.commits == 1 {
            self.message.extend([line.trim(), "\n"]);
        }
    }
}

fn is_sha(word: &str) -> bool {
    (7..=64).contains(&word.len())
        && word
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
