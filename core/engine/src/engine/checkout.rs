//! The repository around the matrix, whose scripts, presets and devcontainers the checks consult.

use std::rc::Rc;

use fanout_matrix::{CheckoutReader, RepositoryFile, RepositoryFiles};

use super::Engine;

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
