//! What a draft is called in the list: what it holds, in words.

use fanout_engine::KnownPath;
use fanout_syntax::counted;

use super::{ChangeField, FileOrigin, FileSide, GateField, InputSet, Mode, OpenFile};
use crate::learn::lessons;

const EXCERPT_CHARS: usize = 80;

impl InputSet {
    /// A phrase for each text of the user's, those of `mode` first. There is always one.
    pub fn contents(&self, mode: Mode) -> Vec<String> {
        let others = Mode::ALL.into_iter().filter(|other| *other != mode);
        let repository = self.repository_title();
        let files = (self.files(FileSide::Head).iter()).filter(|(path, file)| {
            repository.is_none() || file.is_edited() || !self.is_of_repository(path, file)
        });
        let mut phrases: Vec<String> = (repository.clone().into_iter())
            .chain(self.typed_in(mode))
            .chain(files.map(|(path, file)| describe(path, file)))
            .chain(others.flat_map(|other| self.typed_in(other)))
            .collect();
        if phrases.is_empty() {
            phrases.push("The samples, with nothing of your own".into());
        }
        phrases
    }

    fn typed_in(&self, mode: Mode) -> Vec<String> {
        let form = self.form(mode);
        let labelled = |label: &str, name: &str| {
            let text = form.get(name).filter(|text| !text.trim().is_empty())?;
            Some(format!("{label}: {}", excerpt(text)))
        };
        match mode {
            Mode::Playground => {
                let entry = labelled("Entry", "entry").filter(|_| self.has_own_entry());
                let change = ChangeField::ALL.map(|field| labelled(field.title(), field.name()));
                [entry].into_iter().chain(change).flatten().collect()
            }
            Mode::Learn if !form.is_empty() => {
                let lessons = lessons().into_iter();
                let tried = lessons
                    .filter_map(|lesson| labelled(&format!("Lesson “{}”", lesson.tab), &lesson.id));
                labelled("Step by step", "walk")
                    .into_iter()
                    .chain(tried)
                    .collect()
            }
            Mode::Gates => (GateField::TYPED.iter())
                .filter_map(|field| labelled(field.title, field.name))
                .collect(),
            _ => Vec::new(),
        }
    }
}

fn describe(path: &str, file: &OpenFile) -> String {
    let what = GateField::of_path(path).map_or(path, |field| field.title);
    let lines = counted(file.text.lines().count(), "line");
    match &file.origin {
        FileOrigin::Sample if path == KnownPath::MATRIX => "The sample matrix, edited".into(),
        FileOrigin::Sample if !file.is_edited() => format!("{what}: the sample"),
        FileOrigin::Sample => format!("{what}: the sample, edited"),
        FileOrigin::Named(name) if name == what => format!("{}, {lines}", file.label()),
        FileOrigin::Named(_) => format!("{what}: {}, {lines}", file.label()),
        _ => format!("{what}: {}", file.label()),
    }
}

/// The start of a text on one line, without its comments unless it has nothing else.
fn excerpt(text: &str) -> String {
    let code = text.lines().filter_map(|line| line.split('#').next());
    let mut words: Vec<&str> = code
        .flat_map(str::split_whitespace)
        .take(EXCERPT_CHARS)
        .collect();
    if words.is_empty() {
        words = text.split_whitespace().take(EXCERPT_CHARS).collect();
    }
    words.join(" ").chars().take(EXCERPT_CHARS).collect()
}
