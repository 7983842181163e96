//! Runs of the sample matrix, to damage in tests.

use std::rc::Rc;

use fanout_engine::{KnownPath, Repository, RunJobs, RunOverlay, Text};
use fanout_gates::{Evidence, GateInput};
use fanout_matrix::{Plan, SAMPLE, Selection};
use serde_json::{Value, json};

pub fn repository_of(matrix: &str) -> Repository {
    Repository::default().with(KnownPath::MATRIX, Text::yours("matrix.yaml", matrix))
}

/// The sample, with a workflow `small` of these entries.
pub fn repository_with(entries: &[&str]) -> Repository {
    let entries: String = entries
        .iter()
        .map(|entry| format!("    - {entry}\n"))
        .collect();
    repository_of(&SAMPLE.replace(
        "\n  override:\n",
        &format!("\n  override:\n  small:\n{entries}"),
    ))
}

/// Every job of the plan succeeds in 10 minutes after a wait of one, under a stage id that has shifted.
pub fn green_jobs(plan: &Plan) -> Vec<Value> {
    let jobs = plan.jobs().map(|job| {
        let stage = job.producer().or((job.consumer_count() > 0).then_some(job));
        let stage = stage
            .map(|job| format!("x{} / ", job.stage_id()))
            .unwrap_or_default();
        json!({"id": job.index.index(), "run_id": 7, "run_attempt": 1, "conclusion": "success",
            "name": format!("{} / {stage}{}", job.group().name, job.name()),
            "created_at": "2026-12-31T23:54:00Z", "started_at": "2026-12-31T23:55:00Z",
            "completed_at": "2027-01-01T00:05:00Z", "steps": [{"name": "Run job"}]})
    });
    jobs.collect()
}

pub fn page(jobs: &[Value]) -> String {
    json!({"total_count": jobs.len(), "jobs": jobs}).to_string()
}

pub fn evidence(text: &str) -> Evidence {
    Evidence::read(&[GateInput::new("run.json", text)]).unwrap()
}

/// An empty `workflow` leaves it to be worked out.
pub fn lay(repository: &Repository, text: &str, workflow: &str) -> RunOverlay {
    let selection = match workflow {
        "" => Selection::default(),
        _ => Selection::workflow(workflow),
    };
    lay_selection(repository, text, &selection)
}

pub fn lay_selection(repository: &Repository, text: &str, selection: &Selection) -> RunOverlay {
    let run = Rc::new(RunJobs::new(&evidence(text)));
    RunOverlay::new(repository, &run, selection, &["me/cccl".to_owned()]).unwrap()
}
