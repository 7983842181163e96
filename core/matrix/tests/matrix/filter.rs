use std::rc::Rc;

use fanout_matrix::{Inquiry, JobFilter, Outcome, Plan, Selection, Subject, Workspace};

use crate::support::*;

const ENTRIES: &str = "\
- {jobs: [build], project: thrust, ctk: '12.X', cxx: [gcc12, msvc2022], std: 17}
- {jobs: [build], project: cudax, cxx: clang20, sm: '90a;100-real', args: -min-cmake}
- {jobs: [test], project: cccl_c_parallel, ctk: '12.0', cxx: gcc12, gpu: h100, std: max}
";

/// A letter for each job that matches: Thrust's with GCC and MSVC, cudax's, and the last entry's build and test.
fn matching(plan: &Plan, text: &str) -> String {
    let filter = JobFilter::parse(&plan.workspace, text).unwrap();
    assert_eq!(filter, JobFilter::typed(&plan.workspace, text));
    let jobs = plan.jobs().filter(|job| filter.matches(job));
    let mut letters: Vec<_> = jobs
        .map(|job| match &*job.project().key {
            "thrust" if job.is_windows() => 'm',
            "thrust" => 'g',
            "cudax" => 'x',
            _ => job.job_type().key.chars().next().unwrap(),
        })
        .collect();
    letters.sort();
    letters.into_iter().collect()
}

#[test]
fn a_filter_reads_what_people_type() {
    let plan = plan(ENTRIES);
    for (expected, texts) in [
        ("bgmtx", &["", "cxx:", "!"][..]),
        (
            "m",
            &[
                "msvc2022",
                "msvc 2022",
                "cl14.44",
                "cxx = MSVC",
                "windows",
                "thrust !gcc",
                "thrust -gcc",
                "thrust, not gcc",
                "thrust cxx!=gcc",
            ],
        ),
        (
            "gm",
            &[
                "ctk:12.X",
                "ctk 12.9",
                "ctk: '12.X'",
                "cuda12.9",
                "c++17",
                "std 17",
                "std=C++17",
                "cpp17 cpu=x86_64",
                "thru",
            ],
        ),
        (
            "bt",
            &[
                "ctk 12.0",
                "12.0 gcc 12",
                "CCCL C Parallel",
                "std=max",
                "gcc, 20",
            ],
        ),
        (
            "bgmt",
            &[
                "ctk 12",
                "gcc msvc",
                "cxx:gcc|msvc",
                "{cxx: [gcc12, msvc], jobs: [build, test]}",
            ],
        ),
        (
            "x",
            &[
                "sm_90a",
                "sm{90a;100-real}",
                "args=-min-cmake",
                "args: “min-cmake”",
                "clang 20",
                "-min",
            ],
        ),
        (
            "t",
            &[
                "gpu",
                "gpu h100",
                "gpu:H100",
                "test",
                "role=consumer",
                "runner:gpu-h100",
            ],
        ),
        // Without `sm`, a job has its toolkit's usual default.
        ("bgmtx", &["sm 90", "sm=9.0", "sm: SM90"]),
        ("gmx", &["sm=100"]),
        ("bgmx", &["no gpu", "!h100", "!h100 !aarch64"]),
        (
            "",
            &[
                "gcc 16",
                "gcc16",
                "ctk 11.8",
                "sm=10",
                "sm=100a",
                "thrust in nightly",
            ],
        ),
    ] {
        for text in texts {
            assert_eq!(matching(&plan, text), expected, "{text}");
        }
    }
}

#[test]
fn every_job_is_found_by_its_name_however_it_is_printed() {
    let plan = Workspace::read(None, None).plan(&Selection::workflow("pull_request"));
    for job in plan.jobs() {
        let (group, name, id) = (&job.group().name, job.name(), job.id());
        let twins = plan
            .jobs()
            .filter(|other| other.name() == name && other.group().name == *group);
        let twins: Vec<_> = twins.map(|twin| twin.index).collect();
        for printed in [
            format!("{group} / {name}"),
            format!("pull_request / {group} / -8 / {name} (push)"),
            format!("{group}: {name}  (id {id})"),
            format!("+ [pull_request] {group}: {name} in pull_request"),
        ] {
            let filter = JobFilter::parse(&plan.workspace, &printed).unwrap();
            assert_eq!(filter.jobs(&plan), twins, "{printed}");
        }
    }
}

#[test]
fn a_misspelt_word_is_refused_even_when_it_is_turned_round() {
    let workspace = Workspace::read(None, None);
    for (text, advice) in [
        ("!msvcc", "`msvc`?"),
        ("project=thrsut", "`thrust`?"),
        ("!nightly", "Name the workflows"),
    ] {
        assert!(
            JobFilter::parse(&workspace, text)
                .unwrap_err()
                .contains(advice),
            "{text}"
        );
    }
}

fn two_workflows() -> Rc<Workspace> {
    let (_, definitions) = fanout_matrix::SAMPLE.split_once("\ntags:").unwrap();
    let workflows = "workflows:\n  pull_request:\n    - {jobs: [build], project: thrust}\n  nightly:\n    - {jobs: [test], project: cudax}";
    Workspace::read(
        Some(("m.yaml", &format!("{workflows}\ntags:{definitions}"))),
        None,
    )
}

fn inquiry(subject: Subject) -> Inquiry {
    Inquiry::new(&two_workflows(), &Selection::default(), subject).unwrap()
}

#[test]
fn what_is_not_covered_is_looked_for_elsewhere() {
    let sentence = |question| {
        inquiry(Subject::Question(question))
            .answers
            .remove(0)
            .sentence
    };
    assert_eq!(
        sentence("cudax"),
        "Not covered: no entry of `pull_request` names cudax. It runs in `nightly` (2 jobs)."
    );
    assert!(sentence("cub").ends_with("No other workflow names it either."));
    assert!(sentence("sm=100").contains("For 1 job with no `sm`, that is the usual default"));
}

#[test]
fn two_workflows_get_two_answers() {
    let answers = inquiry(Subject::Question("cudax in pull_request and nightly")).answers;
    let outcomes: Vec<_> = answers.iter().map(|answer| answer.outcome).collect();
    assert_eq!(outcomes, [Outcome::NotCovered, Outcome::Runs]);
}

#[test]
fn only_the_id_of_a_consumer_comes_with_a_caution() {
    let (workspace, nightly) = (two_workflows(), Selection::workflow("nightly"));
    let has_caution = |id| {
        Inquiry::new(&workspace, &nightly, Subject::Job(id))
            .unwrap()
            .caution
            .is_some()
    };
    assert_eq!(["E", "I"].map(has_caution), [false, true]);
}

#[test]
fn no_job_is_said_to_run_in_a_workflow_that_ci_rejects() {
    let plan = plan("- {jobs: [build], project: thrust}\n- {jobs: [biuld]}");
    let filter = JobFilter::parse(&plan.workspace, "thrust").unwrap();
    assert_eq!(
        fanout_matrix::answer_in(&plan, &filter.terms).sentence,
        "Unknown: `override` names 1 job for Thrust, but CI would reject the workflow."
    );
}
