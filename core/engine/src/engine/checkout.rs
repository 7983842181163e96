//! The repository around the matrix, whose scripts, presets and devcontainers the checks consult.

use std::rc::Rc;

use fanout_matrix::{CheckoutReader, RepositoryFile, RepositoryFiles};

use super::{Engine, Text};

impl Engine {
    /// From now on the checks also hold the matrix against these files.
    pub fn set_checkout(&mut self, files: Option<Rc<dyn RepositoryFiles>>) {
        let checkout = files.map(|files| Rc::new(CheckoutReader::new(files)));
        self.start_from(self.current.in_checkout(checkout));
    }

    /// Takes the texts that the engine holds now for the whole repository: a script that is not
    /// among them counts as absent. Whether a script is executable stays unknown.
    pub fn use_texts_as_checkout(&mut self) {
        let texts = Self {
            texts: self.texts.clone(),
            ..Self::default()
        };
        self.set_checkout(Some(Rc::new(HeldTexts(texts))));
    }

    /// The same with texts that the engine does not hold, by path. The base gets them too, so that
    /// what they show is not taken for a fault of the change. With none, the checks are off again.
    pub fn use_as_checkout(&mut self, texts: &[(String, Rc<str>)]) {
        let held = texts.iter().fold(Self::default(), |held, (path, text)| {
            held.with(path, Text::yours(path, text.clone()))
        });
        let files =
            (!texts.is_empty()).then(|| Rc::new(HeldTexts(held)) as Rc<dyn RepositoryFiles>);
        let mut base = self.base().cloned();
        base.iter_mut()
            .for_each(|base| base.set_checkout(files.clone()));
        self.set_base(base);
        self.set_checkout(files);
    }
}

struct HeldTexts(Engine);

impl RepositoryFiles for HeldTexts {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let start = format!("{folder}/");
        let below = self
            .0
            .texts_under(&start)
            .map(|(path, _)| &path[start.len()..]);
        let mut names: Vec<_> = below
            .filter_map(|path| path.split('/').next())
            .map(String::from)
            .collect();
        names.dedup();
        names
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        self.0.text(path).map(|text| RepositoryFile {
            text: text.content.clone(),
            is_executable: None,
        })
    }
}
