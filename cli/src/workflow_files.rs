//! Finding and reading GitHub's workflow files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use fanout_actions::WorkflowFolder;
use fanout_engine::{
    CheckedWorkflows, KnownPath, Repository, Text, WORKFLOW_FOLDER, is_workflow_path,
};
use fanout_syntax::limits::INPUT_BYTES;

use crate::checkout::Checkout;
use crate::files;
use crate::git::Commit;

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
    Ok(Text::yours(
        &files::name_of(path),
        files::read_text(path, INPUT_BYTES)?,
    ))
}

/// The checks of each folder's workflows among these.
pub fn check(workflows: Vec<(&Path, Text)>) -> Result<Vec<CheckedWorkflows>, String> {
    let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, text) in workflows {
        folders.entry(folder_of(path)).or_default().push(text);
    }
    let checks = folders.into_iter().map(|(folder, texts)| {
        Ok(CheckedWorkflows::new(
            with_callees(texts, folder.as_deref())?.1,
        ))
    });
    checks.collect()
}

/// Every workflow of a folder.
pub fn read_folder(folder: &Path) -> Result<(Repository, WorkflowFolder), String> {
    let mut repository = Repository::default();
    add_folder(&mut repository, folder)?;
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
    let mut paths: Vec<_> = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_, _>>()
        .map_err(unreadable)?;
    paths.retain(|path| is_workflow_path(&key_of(path)) && path.is_file());
    paths.sort();
    Ok(paths)
}

fn key_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    format!("{WORKFLOW_FOLDER}{}", name.display())
}

fn add_folder(repository: &mut Repository, folder: &Path) -> Result<(), String> {
    for path in paths_in(folder)? {
        repository.set(&key_of(&path), read(&path)?);
    }
    Ok(())
}

impl Checkout {
    /// Gives `head` the workflows of the working tree and the gates' files that are held against
    /// them, and gives its base those of `commit`.
    pub fn add_workflows(
        &self,
        head: &mut Repository,
        base: Option<(&Commit, &mut Repository)>,
    ) -> Result<(), String> {
        const GATES: [&str; 2] = [KnownPath::CANDIDATE_LEGS, KnownPath::LANES];
        let folder = self.root.join(WORKFLOW_FOLDER);
        if folder.is_dir() {
            add_folder(head, &folder)?;
        }
        for (path, file) in GATES
            .iter()
            .filter_map(|path| Some((path, self.file(path)?)))
        {
            head.set(path, read(&file)?);
        }
        let Some((commit, base)) = base else {
            return Ok(());
        };
        let unreadable =
            |why| format!("the workflows of {} cannot be read: {why}.", commit.short());
        let paths = self
            .git
            .files(commit, &[&GATES[..], &[WORKFLOW_FOLDER]].concat())
            .map_err(unreadable)?;
        for path in paths
            .iter()
            .filter(|path| is_workflow_path(path) || GATES.contains(&path.as_str()))
        {
            let bytes = self
                .git
                .blob(commit, &format!("./{path}"))
                .map_err(unreadable)?;
            let text = files::decode(&format!("{}:{path}", commit.short()), &bytes, INPUT_BYTES);
            // As on the head, so that a mark on both sides is no change.
            base.set(
                path,
                Text::yours(&text.name, text.content.trim_start_matches('\u{feff}')),
            );
        }
        Ok(())
    }
}

/// These texts, with the workflows in `folder` that they call.
pub fn with_callees(
    texts: Vec<Text>,
    folder: Option<&Path>,
) -> Result<(Repository, WorkflowFolder), String> {
    let mut repository = Repository::default();
    let mut names = Vec::new();
    for text in texts {
        let name = text.name.clone();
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
