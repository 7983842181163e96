//! Shell scripts by path, each read and parsed once, however many others source it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::shell_script::{Statement, statements};
use super::{RepositoryFile, RepositoryFiles};

type Statements<'a> = Vec<Statement<'a>>;

self_cell::self_cell! {
    /// A file, and the statements that borrow its text.
    pub(super) struct ParsedScript {
        owner: RepositoryFile,
        #[covariant]
        dependent: Statements,
    }
}

impl ParsedScript {
    pub(super) fn is_executable(&self) -> Option<bool> {
        self.borrow_owner().is_executable
    }

    pub(super) fn statements(&self) -> &[Statement<'_>] {
        self.borrow_dependent()
    }
}

pub(super) struct ParsedScripts {
    files: Rc<dyn RepositoryFiles>,
    by_path: RefCell<FxHashMap<String, Option<Rc<ParsedScript>>>>,
}

impl ParsedScripts {
    pub(super) fn new(files: Rc<dyn RepositoryFiles>) -> Self {
        Self {
            files,
            by_path: RefCell::default(),
        }
    }

    /// None if there is no such file.
    pub(super) fn get(&self, path: &str) -> Option<Rc<ParsedScript>> {
        let parse = || {
            let file = self.files.read(path)?;
            Some(Rc::new(ParsedScript::new(file, |file| {
                statements(&file.text)
            })))
        };
        let mut by_path = self.by_path.borrow_mut();
        by_path.entry(path.into()).or_insert_with(parse).clone()
    }
}
