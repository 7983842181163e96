use fanout_matrix::{Column, Outcome, Summary, github_limits, runner_pools};
use fanout_model::Coverage;

use crate::support::*;

const ENTRY: &str = "{jobs: [test], project: [thrust, libcudacxx], cxx: [gcc, msvc], gpu: h100}";

#[test]
fn an_empty_cell_says_why() {
    let plan = plan(&format!(
        "- {ENTRY}\n- {{jobs: [install], project: packaging}}"
    ));
    let grid = Coverage::new(&plan, Column::Job, Column::Family);
    assert_eq!(
        grid.rows,
        ["build", "install", "test", "test_cpu", "test_gpu"]
    );
    assert_eq!(
        [0, 1, 2].map(|row| grid.cell(row, 1).gap()),
        [None, Some("no entry"), Some("excluded")]
    );
    assert_eq!(
        [0, 1, 2].map(|row| grid.why(&plan, row, 1).outcome),
        [Outcome::Runs, Outcome::NotCovered, Outcome::Excluded]
    );
}

#[test]
fn pools_and_the_summary_count_the_same_jobs() {
    let plan = plan(ENTRY);
    let pools: Vec<_> = runner_pools(&plan)
        .into_iter()
        .map(|pool| (pool.runner, pool.jobs))
        .collect();
    assert_eq!(
        pools,
        [
            ("linux-amd64-cpu16".into(), 3),
            ("windows-amd64-cpu16".into(), 3),
            ("linux-amd64-gpu-h100-latest-1".into(), 2)
        ]
    );
    let summary = Summary::of(&plan);
    assert_eq!(summary.counts(), "8 jobs, 2 on GPU runners");
    assert_eq!(
        summary
            .compared_with(
                "all",
                &Summary {
                    jobs: 531,
                    ..summary
                }
            )
            .unwrap(),
        "2% of all (531)"
    );
    assert_eq!(
        summary
            .compared_with("few", &Summary { jobs: 3, ..summary })
            .unwrap(),
        "2.7× few (3)"
    );
}

#[test]
fn github_allows_256_and_no_more() {
    let passed = |tags: &str, count: usize| {
        let values: Vec<_> = (0..count).map(|number| format!("v{number}")).collect();
        let plan = plan(&format!("{{{tags}: [{}]}}", values.join(", ")));
        github_limits(&plan)
            .into_iter()
            .filter(|gauge| gauge.is_passed())
            .map(|gauge| gauge.what)
            .collect::<Vec<_>>()
    };
    assert_eq!(passed("jobs: [build], project: thrust, args", 256), [""; 0]);
    assert_eq!(
        passed("jobs: [build], project: thrust, args", 257),
        ["standalone jobs in a group"]
    );
    assert_eq!(
        passed("jobs: [test], project: cudax, args", 257),
        ["stages in a group"]
    );
    assert_eq!(
        passed("jobs: [test_headers], project: python, py_ctk_mode", 257),
        ["consumers in a stage"]
    );
    assert_eq!(
        passed(
            "jobs: [install], project: [cub, thrust, cudax, target], cxx: [gcc, clang, msvc], args",
            256
        ),
        ["bytes of job output"]
    );
}
