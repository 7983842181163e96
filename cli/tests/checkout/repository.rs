use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fanout_engine::KnownPath;
use fanout_gates::SAMPLE_PROJECTS;
use fanout_matrix::SAMPLE;
use tempfile::TempDir;

pub const FANOUT: &str = env!("CARGO_BIN_EXE_fanout");
/// One job, which no workflow of the sample has.
pub const NEW_ENTRY: &str = "{jobs: ['build'], project: 'cudax', args: '-v'}";

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Neither the machine's git settings nor a repository around the tests may have a say.
pub fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("NO_COLOR", "1");
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_"))
    {
        command.env_remove(name);
    }
    command.envs([
        ("GIT_CONFIG_NOSYSTEM", "1"),
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
    ]);
    command
}

pub fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn fanout(folder: &Path, args: &[&str]) -> Finished {
    finish(command(FANOUT, folder).args(args))
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The sample with an entry first in a workflow.
pub fn sample_with(workflow: &str, entry: &str) -> String {
    let heading = format!("\n  {workflow}:\n");
    assert_has(SAMPLE, &heading);
    SAMPLE.replacen(&heading, &format!("{heading}    - {entry}\n"), 1)
}

pub struct Repository {
    pub scratch: TempDir,
    pub root: PathBuf,
}

impl Repository {
    /// A folder, with no git yet.
    pub fn bare_folder() -> Self {
        let scratch = TempDir::new().unwrap();
        let root = scratch.path().join("repository");
        fs::create_dir(&root).unwrap();
        Self { scratch, root }
    }

    /// These files on `main`, and the branch `topic` checked out.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let repository = Self::bare_folder();
        repository.git("init -q -b main");
        files
            .iter()
            .for_each(|(path, text)| repository.write(path, text));
        repository.commit("Start");
        repository.git("switch -q -c topic");
        repository
    }

    pub fn of_samples() -> Self {
        Self::with(&[
            (KnownPath::MATRIX, SAMPLE),
            (KnownPath::PROJECT_MAP, SAMPLE_PROJECTS),
            ("thrust/testing/sort.cu", ""),
        ])
    }

    pub fn git(&self, words: &str) -> String {
        self.git_with(&words.split(' ').collect::<Vec<_>>())
    }

    fn git_with(&self, args: &[&str]) -> String {
        let mut git = command("git", &self.root);
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        let done = finish(git.args(args));
        assert_eq!(done.code, 0, "git {args:?}: {}", done.err);
        done.out.trim().into()
    }

    pub fn write(&self, path: &str, text: &str) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    pub fn matrix(&self) -> String {
        fs::read_to_string(self.root.join(KnownPath::MATRIX)).unwrap()
    }

    pub fn commit(&self, message: &str) {
        self.git("add -A");
        self.git_with(&["commit", "-q", "--allow-empty", "-m", message]);
    }

    pub fn shallow_clone(&self, depth: usize) -> PathBuf {
        self.git(&format!("clone -q --no-local --depth {depth} . ../shallow"));
        self.scratch.path().join("shallow")
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        fanout(&self.root, args)
    }
}
