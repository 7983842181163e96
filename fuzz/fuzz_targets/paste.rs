//! Any text, taken as the page takes it: recognised, expanded, linted, shown and exported.
#![no_main]

use fanout_engine::{plan_csv, plan_markdown, plan_yaml};
use fanout_fuzz::{check_diagnostic, check_span};
use fanout_matrix::{
    Analysis, Column, Dropped, Explanation, JobFilter, JobListing, MATRIX_ID, Plan, Workspace,
    as_override, ci_files, runner_pools, workflow_json,
};
use fanout_model::Coverage;

/// Showing a large plan finds nothing that a small one does not, and starves the fuzzer.
const MOST_JOBS_SHOWN: usize = 200;

fn show(plan: &Plan) {
    Coverage::new(plan, Column::ALL[0], Column::ALL[1]);
    assert_eq!(runner_pools(plan).is_empty(), plan.job_count() == 0);
    for loss in plan.losses.iter().take(3) {
        Dropped::new(plan, loss);
    }
    for job in plan.jobs().take(3) {
        assert!(!Explanation::of(job).steps.is_empty());
    }
    ci_files(plan);
    assert_eq!(workflow_json(plan).is_ok(), plan.is_accepted());
    for export in [plan_csv, plan_markdown, plan_yaml] {
        export(&JobListing::whole(plan));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let workspace = Workspace::read(Some(("matrix.yaml", text)), None);
    let analysis = Analysis::new(&workspace);
    JobFilter::typed(&workspace, text);
    for mut diagnostic in analysis.diagnostics {
        for (span, _) in diagnostic.related.drain(..) {
            check_span(&workspace.source(span.source).text, span);
        }
        check_diagnostic(&workspace.source(diagnostic.span.source).text, &diagnostic);
        workspace.locate(diagnostic.span);
    }
    // The sample's own workflows are the same every time.
    let is_pasted = |name: &str| {
        workspace
            .workflow(name)
            .is_some_and(|found| found.key.source == MATRIX_ID)
    };
    for (name, plan) in &analysis.plans {
        if is_pasted(name) && plan.job_count() <= MOST_JOBS_SHOWN {
            show(plan);
        }
    }
    as_override(&workspace);
});
