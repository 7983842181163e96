//! The repository around the matrix, whose scripts, presets and devcontainers the checks consult.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_matrix::{CheckoutReader, RepositoryFile, RepositoryFiles};

use super::Repository;

impl Repository {
    /// From now on the checks also hold the matrix against these files.
    pub fn set_checkout(&mut self, files: Option<Rc<dyn RepositoryFiles>>) {
        let checkout = files.map(|files| Rc::new(CheckoutReader::new(files)));
        self.start_from(self.current.in_checkout(checkout));
    }

    /// The same with texts by path, which are taken for the whole repository: a script that is not
    /// among them counts as absent. With none, those checks are off again.
    pub fn use_as_checkout(&mut self, texts: &[(String, Rc<str>)]) {
        let held = HeldTexts(texts.iter().cloned().collect());
        self.set_checkout((!texts.is_empty()).then(|| Rc::new(held) as Rc<dyn RepositoryFiles>));
    }
}

struct HeldTexts(BTreeMap<String, Rc<str>>);

impl RepositoryFiles for HeldTexts {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let start = format!("{folder}/");
        let below = self.0.keys().filter_map(|path| path.strip_prefix(&start));
        let mut names: Vec<_> = below
            .filter_map(|path| path.split('/').next())
            .map(String::from)
            .collect();
        names.dedup();
        names
    }

    fn read(&self, path: &str) -> Option<RepositoryFile> {
        self.0.get(path).map(|text| RepositoryFile {
            text: text.clone(),
            is_executable: None,
        })
    }
}
