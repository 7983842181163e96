//! Finding and reading GitHub's workflow files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use fanout_actions::WorkflowFolder;
use fanout_engine::{Repository, Text, WORKFLOW_FOLDER, is_workflow_path};
use fanout_syntax::limits::INPUT_BYTES;

use crate::checkout::Checkout;
use crate::{files, rules};

/// The workflow folder of the checkout around the working directory, as a path from there.
pub fn checkout_folder() -> Option<PathBuf> {
    let mut root = PathBuf::new();
    for _ in std::env::current_dir().ok()?.ancestors() {
        if root.join(WORKFLOW_FOLDER).is_dir() {
            return Some(root.join(WORKFLOW_FOLDER));
        } else if root.join(".git").exists() {
            break;
        }
        root.push("..");
    }
    None
}

/// The folder in which a file's calls are found: its own, or the checkout's for standard input.
pub fn folder_of(path: &Path) -> Option<PathBuf> {
    match path.parent() {
        _ if files::is_stdin(path) => checkout_folder(),
        Some(parent) if parent != Path::new("") => Some(parent.into()),
        _ => Some(".".into()),
    }
}

pub fn read(path: &Path) -> Result<Text, String> {
    let bytes = files::read_bytes(path, INPUT_BYTES)?;
    files::whole(
        files::decode(&files::name_of(path), &bytes, INPUT_BYTES),
        INPUT_BYTES,
    )
}

/// Each folder's workflows among these, with the repository around them.
pub fn by_folder(
    workflows: Vec<(&Path, Text)>,
    rules: &[Text],
) -> Result<Vec<(Repository, WorkflowFolder)>, String> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, text) in workflows {
        folders.entry(folder_of(path)).or_default().push(text);
    }
    let open = |(folder, texts): (Option<PathBuf>, _)| {
        let checkout = folder.as_deref().and_then(checkout_of);
        let head = checkout.map(|checkout| checkout.head()).transpose()?;
        let head = head.map(|head| rules::with(rules, head));
        with_callees(texts, folder.as_deref(), head)
    };
    folders.into_iter().map(open).collect()
}

/// The checkout whose workflows are in this folder. GitHub reads only those at the top of a repository.
pub fn checkout_of(folder: &Path) -> Option<Checkout> {
    Checkout::above(folder, WORKFLOW_FOLDER).filter(|checkout| checkout.root.join(".git").exists())
}

/// Every workflow of a folder. `repository` is the checkout around it, or is empty.
pub fn read_folder(
    folder: &Path,
    mut repository: Repository,
) -> Result<(Repository, WorkflowFolder), String> {
    // One that the checkout passed over is read again too, for the error that says why.
    for path in paths_in(folder)? {
        if repository
            .text(&key_of(&path))
            .is_none_or(|text| text.fault.is_some())
        {
            repository.set(&key_of(&path), read(&path)?);
        }
    }
    let workflows = repository.github_workflows(&[]);
    if workflows.files.is_empty() {
        return Err(format!(
            "{} has no .yml or .yaml file. Name a workflow, or its folder.",
            folder.display()
        ));
    }
    Ok((repository, workflows))
}

/// The workflow files of a folder, in the order of their names.
pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let unreadable = |error| format!("cannot read {}: {error}.", folder.display());
    let entries = fs::read_dir(folder).map_err(unreadable)?;
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let is_file = || entry.file_type().is_ok_and(|kind| kind.is_file()) || path.is_file();
        if is_workflow_path(&key_of(&path)) && is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn key_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    format!("{WORKFLOW_FOLDER}{}", name.display())
}

/// These texts, with the workflows in `folder` that they call. `head` is the checkout around it, if there is one.
pub fn with_callees(
    texts: Vec<Text>,
    folder: Option<&Path>,
    head: Option<Repository>,
) -> Result<(Repository, WorkflowFolder), String> {
    let is_checkout = head.is_some();
    let mut repository = head.unwrap_or_default();
    let mut names = Vec::new();
    for text in texts {
        // In a checkout, a named file is the same document as the one that its neighbours call.
        let path = Path::new(&*text.name);
        let is_own = is_checkout && folder_of(path).as_deref() == folder;
        let key = Some(key_of(path)).filter(|key| is_own && is_workflow_path(key));
        let name = key.unwrap_or_else(|| text.name.to_string());
        repository.set(&name, text);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let names: Vec<_> = names.iter().map(|name| &**name).collect();
    loop {
        let workflows = repository.github_workflows(&names);
        let is_read = |name: &str| workflows.files.iter().any(|file| file.file_name == name);
        let called = workflows
            .files
            .iter()
            .flat_map(|file| file.callees())
            .filter(|name| !is_read(name));
        let wanted = called
            .filter_map(|name| Some((format!("{WORKFLOW_FOLDER}{name}"), folder?.join(name))));
        let wanted: Vec<_> = wanted
            .filter(|(key, path)| {
                repository.text(key).is_none() && is_workflow_path(key) && path.is_file()
            })
            .collect();
        if wanted.is_empty() {
            return Ok((repository, workflows));
        }
        for (key, path) in wanted {
            repository.set(&key, read(&path)?);
        }
    }
}
