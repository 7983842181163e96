//! What the files beside a matrix say about its jobs: scripts, their flags, presets and devcontainers.
//!
//! Scripts are read, never run. Whatever their text does not settle is taken to be fine.

mod parsed_scripts;
mod powershell;
mod presets;
mod shell_flags;
mod shell_script;
mod shell_words;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::parsed_scripts::ParsedScripts;
use self::powershell::Parameters;
pub(crate) use self::presets::{PRESETS_FILE, preset_named_in};
use self::shell_flags::ShellFlags;
pub(crate) use self::shell_words::command_words;
use crate::lint::{CheckoutLint, lint_in_checkout};

const DEVCONTAINER_FOLDER: &str = ".devcontainer";
const SCRIPT_FOLDERS: [&str; 2] = ["ci", "ci/windows"];

/// A repository's files, which a front end reads only when they are asked for. Paths start at the
/// repository's root, and use `/`.
pub trait RepositoryFiles {
    /// The names of the files and folders in a folder. One that does not exist has none.
    fn names_in(&self, folder: &str) -> Vec<String>;
    /// None if there is no such file.
    fn read(&self, path: &str) -> Option<RepositoryFile>;
    /// Whether [`Self::read`] would find it, which a front end may know without reading.
    fn has_file(&self, path: &str) -> bool {
        self.read(path).is_some()
    }
}

#[derive(Clone, Debug)]
pub struct RepositoryFile {
    pub text: Rc<str>,
    /// None where the front end cannot tell.
    pub is_executable: Option<bool>,
}

/// Whether the checks may ask for this path, for a front end that must read files beforehand.
pub fn is_checkout_path(path: &str) -> bool {
    (path.starts_with("ci/") && is_script(path))
        || (path.starts_with(".devcontainer/") && path.ends_with("/devcontainer.json"))
        || path == PRESETS_FILE
}

fn is_script(name: &str) -> bool {
    name.ends_with(".sh") || name.ends_with(".ps1")
}

/// The repository around a matrix. Each of its files is read at most once for each use.
pub struct CheckoutReader {
    files: Rc<dyn RepositoryFiles>,
    /// The lints and readers are named only in [`Self::new`], so a program that has no checkout does not link them.
    pub(crate) lint: CheckoutLint,
    read_script: fn(&Self, &str) -> Option<Script>,
    read_presets: fn(&dyn RepositoryFiles) -> Option<Vec<String>>,
    has_scripts: OnceCell<bool>,
    shell_scripts: ParsedScripts,
    scripts: RefCell<FxHashMap<String, Option<Rc<Script>>>>,
    devcontainer_folders: OnceCell<Vec<String>>,
    devcontainers: RefCell<FxHashMap<String, bool>>,
    presets: OnceCell<Option<Vec<String>>>,
}

pub(crate) struct Script {
    pub is_executable: Option<bool>,
    pub options: Box<dyn ScriptOptions>,
}

/// The arguments that a script takes.
pub(crate) trait ScriptOptions {
    fn refused(&self, arguments: &[String]) -> Vec<RefusedFlag>;
    /// Whether the script names every flag, which is more than not refusing any.
    fn knows_all(&self, arguments: &[String]) -> bool;
}

/// An argument that a script stops at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RefusedFlag {
    pub flag: String,
    /// The value, where the flag is known and only its value is refused.
    pub value: Option<String>,
    /// The file that refuses it, which may be one that the job's script calls.
    pub file: String,
    /// The flags that would do, or the values.
    pub allowed: Vec<String>,
}

impl ScriptOptions for ShellFlags {
    fn refused(&self, arguments: &[String]) -> Vec<RefusedFlag> {
        self.refusals(arguments)
    }

    fn knows_all(&self, arguments: &[String]) -> bool {
        self.unknown(arguments).is_empty()
    }
}

impl ScriptOptions for Parameters {
    fn refused(&self, arguments: &[String]) -> Vec<RefusedFlag> {
        self.refusals(arguments)
    }

    fn knows_all(&self, arguments: &[String]) -> bool {
        self.mistakes(arguments).is_empty()
    }
}

impl CheckoutReader {
    pub fn new(files: Rc<dyn RepositoryFiles>) -> Self {
        Self {
            shell_scripts: ParsedScripts::new(files.clone()),
            files,
            lint: lint_in_checkout,
            read_script: Self::read_script,
            read_presets: presets::read,
            has_scripts: OnceCell::new(),
            scripts: RefCell::default(),
            devcontainer_folders: OnceCell::new(),
            devcontainers: RefCell::default(),
            presets: OnceCell::new(),
        }
    }

    /// A folder that holds a matrix and no script at all says nothing about any one script.
    pub fn has_scripts(&self) -> bool {
        *self.has_scripts.get_or_init(|| {
            let mut names = SCRIPT_FOLDERS
                .iter()
                .flat_map(|folder| self.files.names_in(folder));
            names.any(|name| is_script(&name))
        })
    }

    pub(crate) fn script(&self, path: &str) -> Option<Rc<Script>> {
        let read = || (self.read_script)(self, path).map(Rc::new);
        let mut scripts = self.scripts.borrow_mut();
        scripts.entry(path.into()).or_insert_with(read).clone()
    }

    fn read_script(&self, path: &str) -> Option<Script> {
        if path.ends_with(".ps1") {
            let file = self.files.read(path)?;
            return Some(Script {
                is_executable: file.is_executable,
                options: Box::new(Parameters::read(path, &file.text)),
            });
        }
        let script = self.shell_scripts.get(path)?;
        let flags = ShellFlags::read(&self.shell_scripts, path, script.statements());
        Some(Script {
            is_executable: script.is_executable(),
            options: Box::new(flags),
        })
    }

    pub(crate) fn has_devcontainers(&self) -> bool {
        let names = || self.files.names_in(DEVCONTAINER_FOLDER);
        !self.devcontainer_folders.get_or_init(names).is_empty()
    }

    pub(crate) fn has_devcontainer(&self, path: &str) -> bool {
        let mut known = self.devcontainers.borrow_mut();
        *known
            .entry(path.into())
            .or_insert_with(|| self.files.has_file(path))
    }

    /// None if the presets are absent, or cannot all be read.
    pub(crate) fn presets(&self) -> Option<&[String]> {
        self.presets
            .get_or_init(|| (self.read_presets)(&*self.files))
            .as_deref()
    }
}

/// `relative` as seen from the folder of `file`. None if it leaves the repository.
fn path_beside(file: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
