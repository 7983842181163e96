//! No damage to honest, complete evidence turns a refused cut green.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::*;

/// Two jobs share the name `b`, so that losing the worse one would show.
const JOBS: [&str; 4] = ["a", "b", "b", "other"];

/// The conclusions of each attempt, whether the last is still running, and the run's commit.
type History = (Vec<Vec<&'static str>>, bool, &'static str);

fn history() -> impl Strategy<Value = History> {
    let conclusion = select(vec!["success", "success", "success", "failure", "skipped"]);
    let attempts = vec(vec(conclusion, JOBS.len()), 1..4);
    (
        attempts,
        proptest::bool::weighted(0.2),
        select(vec![SHA, SHA, OTHER_SHA]),
    )
}

/// The pages that GitHub would give for the runs, and for the jobs of all their attempts.
fn pages(histories: &[History], page_size: usize) -> Vec<Value> {
    let (mut runs, mut pages) = (Vec::new(), Vec::new());
    let mut list = |key: &str, items: &[Value]| {
        let page = |page: &[Value]| json!({"total_count": items.len(), key: page});
        pages.extend(items.chunks(page_size).map(page));
    };
    for (id, (attempts, is_running, sha)) in histories.iter().enumerate() {
        let status = if *is_running {
            "in_progress"
        } else {
            "completed"
        };
        runs.push(
            json!({"id": id, "path": "w.yml", "event": "push", "status": status,
            "head_sha": sha, "run_attempt": attempts.len()}),
        );
        let job = |(at, conclusion): (usize, &&str)| {
            json!({"id": id * 100 + at, "run_id": id, "name": JOBS[at % JOBS.len()],
                "conclusion": conclusion, "run_attempt": at / JOBS.len() + 1})
        };
        list(
            "jobs",
            &attempts
                .iter()
                .flatten()
                .enumerate()
                .map(job)
                .collect::<Vec<_>>(),
        );
    }
    list("workflow_runs", &runs);
    pages
}

fn is_green(text: &str) -> bool {
    let legs = json!([{"file": "w.yml", "jobs": ["a", "b"]}]);
    cut_of(legs, &[text]).is_ok_and(|report| report.green)
}

fn joined(pages: &[Value]) -> String {
    pages.iter().map(Value::to_string).collect()
}

proptest! {
    #[test]
    fn no_deletion_truncation_or_reordering_turns_a_refused_cut_green(
        histories in vec(history(), 1..4),
        page_size in 1usize..6,
        swaps in vec(any::<(Index, Index)>(), 0..8),
        end in any::<Index>(),
    ) {
        let mut pages = pages(&histories, page_size);
        let was_green = is_green(&joined(&pages));
        for (one, other) in swaps {
            let count = pages.len();
            pages.swap(one.index(count), other.index(count));
        }
        let whole = joined(&pages);
        prop_assert_eq!(is_green(&whole), was_green, "reordered");
        if was_green {
            return Ok(());
        }
        prop_assert!(!is_green(&whole[..end.index(whole.len())]), "truncated");
        for at in 0..pages.len() {
            prop_assert!(!is_green(&joined(&pages[..at])), "only {at} pages");
            let mut damaged = pages.clone();
            let items = damaged[at].as_object_mut().unwrap().values_mut().find_map(Value::as_array_mut).unwrap();
            items.remove(end.index(items.len()));
            prop_assert!(!is_green(&joined(&damaged)), "without an item of page {at}");
            damaged[at] = pages[end.index(pages.len())].clone();
            prop_assert!(!is_green(&joined(&damaged)), "with another page in place of page {at}");
            damaged.remove(at);
            prop_assert!(!is_green(&joined(&damaged)), "without page {at}");
        }
    }
}

#[test]
fn honest_evidence_of_a_mended_run_is_green() {
    let history = (vec![vec!["failure"; 4], vec!["success"; 4]], false, SHA);
    assert!(is_green(&joined(&pages(&[history], 3))));
}
