use std::rc::Rc;

use fanout_actions::{FolderRun, RunFacts, Surroundings, UsualEvent, WorkflowFile, WorkflowFolder};
use fanout_syntax::{Source, SourceId};

fn read_all(files: &[(&str, &str)]) -> Vec<Rc<WorkflowFile>> {
    let read = |(id, (name, text)): (u32, &(&str, &str))| {
        Rc::new(WorkflowFile::read(
            name,
            Source::new(SourceId(id), *name, *text),
        ))
    };
    (0..).zip(files).map(read).collect()
}

/// A repository's whole folder.
pub fn all_of(files: &[(&str, &str)]) -> WorkflowFolder {
    let surroundings = Surroundings {
        workflow_names: Some(files.iter().map(|file| file.0.into()).collect()),
        ..Surroundings::default()
    };
    WorkflowFolder::within(read_all(files), Vec::new(), surroundings)
}

/// The first file is asked about, and the others can be called.
pub fn folder_of(files: &[(&str, &str)]) -> WorkflowFolder {
    let mut asked = read_all(files);
    let callable = asked.split_off(1);
    WorkflowFolder::new(asked, callable)
}

pub fn folder(text: &str) -> WorkflowFolder {
    folder_of(&[("ci.yml", text)])
}

/// A workflow for pushes and pull requests. Each job is `ID: KEYS`, and gets a runner and a step.
pub fn workflow(jobs: &[&str]) -> String {
    let line = |job: &&str| {
        let (id, keys) = job.split_once(':').unwrap();
        let runner = if keys.contains("runs-on") || keys.contains("uses") {
            ""
        } else {
            "runs-on: linux,"
        };
        let steps = if keys.contains("steps:") || keys.contains("uses") {
            ""
        } else {
            &format!("steps: [run: make {id}],")
        };
        format!("  {id}: {{{runner}{steps}{keys}}}\n")
    };
    "on: [push, pull_request]\njobs:\n".to_owned() + &jobs.iter().map(line).collect::<String>()
}

pub fn facts(event: UsualEvent, given: &[(&str, &str)]) -> RunFacts {
    let mut facts = RunFacts::of(event);
    given
        .iter()
        .for_each(|(name, text)| facts.give(name, text).unwrap());
    facts
}

pub fn on_push(jobs: &[&str], given: &[(&str, &str)]) -> FolderRun {
    folder(&workflow(jobs)).run(&facts(UsualEvent::Push, given))
}

/// Each row as `STATE NAME`.
#[track_caller]
pub fn rows(run: &FolderRun) -> Vec<String> {
    assert_eq!(run.errors, []);
    run.jobs()
        .map(|job| format!("{} {}", job.state.name(), job.name))
        .collect()
}

pub fn codes(folder: &WorkflowFolder) -> Vec<&'static str> {
    folder
        .check()
        .iter()
        .map(|found| found.code.name())
        .collect()
}
