//! Each stage of a keystroke, on the sample or on the file that `FANOUT_BENCH_MATRIX` names.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use fanout_matrix::{Analysis, SAMPLE, Selection, Workspace, workflow_json};
use fanout_model::{JobSheet, SheetQuery};
use fanout_syntax::{SourceId, read_yaml};

fn stages(criterion: &mut Criterion) {
    let text = std::env::var("FANOUT_BENCH_MATRIX").map_or_else(
        |_| SAMPLE.into(),
        |path| std::fs::read_to_string(path).expect("the matrix is readable"),
    );
    let workspace = Workspace::read(Some(("matrix.yaml", &text)), None);
    let nightly = Selection::workflow("nightly");
    let plan = std::rc::Rc::new(workspace.plan(&nightly));
    assert!(plan.is_accepted(), "{:?}", plan.errors);

    criterion
        .bench_function("read YAML", |bench| {
            bench.iter(|| read_yaml(black_box(&text), SourceId::default()))
        })
        .bench_function("expand nightly", |bench| {
            bench.iter(|| workspace.plan(&nightly))
        })
        .bench_function("expand and lint every workflow", |bench| {
            bench.iter(|| Analysis::new(&workspace))
        })
        .bench_function("tabulate nightly", |bench| {
            bench.iter(|| JobSheet::of_plan(plan.clone()).sections(&SheetQuery::default()))
        })
        .bench_function("write workflow.json", |bench| {
            bench.iter(|| workflow_json(&plan))
        });
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("expand jobs");
    for jobs in [500, 5_000, 50_000] {
        let entry = |number| {
            format!(
                "- {{jobs: [test], project: cudax, args: '{number}', sm: [75, 80, 86, 89, 90]}}\n"
            )
        };
        let workspace = Workspace::read(None, Some(&(0..jobs / 10).map(entry).collect::<String>()));
        let expand = || workspace.plan(&Selection::default());
        assert_eq!(expand().job_count(), jobs);
        group.throughput(Throughput::Elements(jobs as u64));
        group.bench_function(BenchmarkId::from_parameter(jobs), |bench| {
            bench.iter(expand)
        });
    }
    group.finish();
}

criterion_group!(benches, stages, growth);
criterion_main!(benches);
