//! `--verify`: runs the checkout's own expander and parsers, and holds their answers against Fanout's.

mod written_jobs;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use fanout_engine::{Change, KnownPath, Preview, Repository, Text, Verification};
use fanout_gates::{ProjectMap, builds_by_path};
use fanout_matrix::{DEVCONTAINERS, PULL_REQUEST, Section, Selection, workflow_json};
use fanout_syntax::excerpt;
use serde_json::Value;
use tempfile::TempDir;

use self::written_jobs::{job_difference, jobs_in};
use crate::git::quoted_path;

struct Verifier<'a> {
    root: PathBuf,
    head: &'a Repository,
    /// The expander writes its files to the folder that it runs in.
    scratch: TempDir,
    found: Verification,
}

pub fn run(root: &Path, head: &Repository, change: &Change) -> Result<Verification, String> {
    let root = Path::new(".").join(root).canonicalize();
    let mut verifier = Verifier {
        root: root.map_err(|error| format!("the checkout cannot be opened: {error}."))?,
        head,
        scratch: TempDir::new()
            .map_err(|error| format!("there is no temporary folder: {error}."))?,
        found: Verification::default(),
    };
    if !(verifier.has(KnownPath::EXPANDER) && verifier.has(KnownPath::MATRIX)) {
        return Err(format!(
            "--verify runs {} on {}, and this working tree lacks one of them. Leave the flag out.",
            KnownPath::EXPANDER,
            KnownPath::MATRIX
        ));
    }
    for workflow in head.workspace().runnable_workflows() {
        if &*workflow.name != DEVCONTAINERS && !workflow.node.items().is_empty() {
            verifier.expand(&Selection::workflow(&workflow.name))?;
        }
    }
    verifier.detect_changes(change)?;
    verifier.parse(Section::CompileTime, KnownPath::COMPILE_TIME_PARSER)?;
    verifier.parse(Section::Sass, KnownPath::SASS_PARSER)?;
    Ok(verifier.found)
}

impl Verifier<'_> {
    fn has(&self, path: &str) -> bool {
        self.root.join(path).is_file()
    }

    fn matrix(&self) -> String {
        self.root.join(KnownPath::MATRIX).display().to_string()
    }

    /// What the script prints. None if it fails, which is recorded.
    fn python(&mut self, script: &'static str, args: &[String]) -> Result<Option<String>, String> {
        let output = Command::new("python3")
            .arg(self.root.join(script))
            .args(args)
            .current_dir(self.scratch.path())
            .env("PYTHONDONTWRITEBYTECODE", "1")
            // Inside GitHub Actions, the scripts would write to the step's own outputs.
            .env_remove("GITHUB_OUTPUT")
            .env_remove("GITHUB_STEP_SUMMARY")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("python3 cannot be run ({error}). Put it on PATH."))?;
        self.found.ran.insert(script);
        if output.status.success() {
            return Ok(Some(String::from_utf8_lossy(&output.stdout).into()));
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let last = complaint.lines().rfind(|line| !line.trim().is_empty());
        let last = last.map_or(output.status.to_string(), |line| line.trim().into());
        if last.starts_with("ModuleNotFoundError") {
            return Err(format!(
                "{script} cannot run here: {last}. Install that for python3; CCCL's scripts need `pip install pyyaml`."
            ));
        }
        let failure = format!("{script} fails: {}.", last.trim_end_matches('.'));
        if !self.found.failures.contains(&failure) {
            self.found.failures.push(failure);
        }
        Ok(None)
    }

    fn expand(&mut self, selection: &Selection) -> Result<(), String> {
        let mut args = vec![self.matrix(), "--workflows".into()];
        args.extend(selection.workflows.iter().cloned());
        args.extend(selection.allow_override.then(|| "--allow-override".into()));
        if let Some(full) = &selection.full_projects {
            args.extend(
                ["--full-build-projects".into()]
                    .into_iter()
                    .chain(full.clone()),
            );
            args.extend(
                ["--lite-build-projects".into()]
                    .into_iter()
                    .chain(selection.lite_projects.clone()),
            );
        }
        let written = self.scratch.path().join("workflow/workflow.json");
        _ = fs::remove_file(&written);
        if self.python(KnownPath::EXPANDER, &args)?.is_none() {
            return Ok(());
        }
        let subject = match selection.full_projects {
            Some(_) => "this pull request".into(),
            None => excerpt(&selection.workflows[0]),
        };
        let theirs = fs::read_to_string(written).ok();
        let ours = workflow_json(&self.head.expand(selection)).ok();
        let difference = match [theirs, ours].map(|text| jobs_in(&text?)) {
            [None, _] => Some("wrote no workflow.json that Fanout can read".into()),
            [_, None] => Some("makes jobs, and Fanout makes none".into()),
            [Some(theirs), Some(ours)] => job_difference(&theirs, &ours),
        };
        let sentence = |difference| format!("For {subject}, CI's expander {difference}.");
        self.found.differences.extend(difference.map(sentence));
        Ok(())
    }

    fn detect_changes(&mut self, change: &Change) -> Result<(), String> {
        let Some(Ok(paths)) = change.read_paths() else {
            return Ok(());
        };
        if !self.has(KnownPath::CHANGE_DETECTOR) || paths.changes.is_empty() {
            return Ok(());
        }
        let paths = paths.new_paths();
        let Some(selection) = self.detect(&paths, "")? else {
            return Ok(());
        };
        // An edit of the script builds every project, so the change's own paths try little of it.
        if paths.contains(&KnownPath::CHANGE_DETECTOR) {
            for path in one_path_of_each_effect(self.head) {
                if self.found.differences.is_empty() && self.found.failures.is_empty() {
                    self.detect(&[path], &format!(" for {path}"))?;
                }
            }
        }
        self.expand(&selection)
    }

    /// Compares the projects that these paths build, and gives Fanout's choice of them.
    fn detect(&mut self, paths: &[&str], occasion: &str) -> Result<Option<Selection>, String> {
        let (list, lines) = (self.scratch.path().join("paths.txt"), paths.join("\n"));
        let quoted = Vec::from_iter(paths.iter().map(|path| format!("M\t{}", quoted_path(path))));
        let head = (self.head.clone()).with(
            KnownPath::CHANGED_PATHS,
            Text::yours("the changed paths", quoted.join("\n")),
        );
        let Ok(ours) = Preview::of(&head, "") else {
            return Ok(None);
        };
        fs::write(&list, lines)
            .map_err(|error| format!("cannot write {}: {error}.", list.display()))?;
        let args = ["--file".into(), list.display().to_string()];
        let Some(printed) = self.python(KnownPath::CHANGE_DETECTOR, &args)? else {
            return Ok(None);
        };
        let (full, lite) = (ours.report.full_build, ours.report.lite_build);
        for (key, ours) in [("FULL_BUILD=", &full), ("LITE_BUILD=", &lite)] {
            let line = printed
                .lines()
                .rev()
                .find_map(|line| line.strip_prefix(key));
            let theirs = line
                .unwrap_or_default()
                .split_whitespace()
                .map(String::from);
            let script = format!("{}{occasion}", KnownPath::CHANGE_DETECTOR);
            self.compare_names(
                &script,
                key,
                theirs.collect(),
                ours.iter().cloned().collect(),
            );
        }
        Ok(Some(Selection {
            allow_override: true,
            full_projects: Some(full),
            lite_projects: lite,
            ..Selection::workflow(PULL_REQUEST)
        }))
    }

    fn parse(&mut self, section: Section, script: &'static str) -> Result<(), String> {
        if !self.has(script) {
            return Ok(());
        }
        let Some(printed) = self.python(script, &[self.matrix()])? else {
            return Ok(());
        };
        let parsed: Value = serde_json::from_str(&printed).unwrap_or_default();
        let items = parsed["include"].as_array().into_iter().flatten();
        let theirs = items.map(|item| item["id"].as_str().unwrap_or("?").to_owned());
        let jobs = self.head.workspace().matrix.section_jobs().into_iter();
        let ours = jobs.filter(|job| job.section == section).map(|job| job.id);
        self.compare_names(script, "the ids ", theirs.collect(), ours.collect());
        Ok(())
    }

    fn compare_names(
        &mut self,
        script: &str,
        lead: &str,
        theirs: BTreeSet<String>,
        ours: BTreeSet<String>,
    ) {
        if theirs != ours {
            let [theirs, ours] = [theirs, ours].map(|names| Vec::from_iter(names).join(" "));
            (self.found.differences).push(format!(
                "{script} gives {lead}`{theirs}`, and Fanout `{ours}`."
            ));
        }
    }
}

/// One tracked path for each set of projects that own one.
fn one_path_of_each_effect(head: &Repository) -> Vec<&str> {
    let tracked = head.facts().tracked.as_deref().unwrap_or_default();
    let paths: Vec<_> = tracked.iter().map(String::as_str).collect();
    let map = (head.text(KnownPath::PROJECT_MAP))
        .and_then(|text| ProjectMap::read(text.gate_input()).ok());
    let builds = map.and_then(|map| builds_by_path(&map, &paths).ok());
    let mut seen = BTreeSet::new();
    let firsts =
        (builds.iter().flatten().zip(paths)).filter(|(effect, _)| seen.insert(Rc::as_ptr(effect)));
    firsts.map(|(_, path)| path).collect()
}
