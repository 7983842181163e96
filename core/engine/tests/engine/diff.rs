use fanout_engine::{Diff, PlanComparison};

use crate::support::*;

fn sentences(diff: &Diff) -> Vec<&str> {
    diff.changes
        .iter()
        .map(|change| change.sentence.as_str())
        .collect()
}

#[test]
fn a_new_compiler_replaces_jobs_while_the_total_stays() {
    let entry = "{jobs: [test], project: thrust, cxx: [gcc, clang]}";
    let with_gcc16 = edited(&[("      15:", "      16: {stds: [17, 20]}\n      15:")]);
    let diff = Diff::new(&plan(entry), &plan_in(&with_gcc16, entry));
    assert_eq!(
        diff.headline(),
        "3 jobs added and 3 removed: still 6 jobs in all."
    );
    assert_eq!(sentences(&diff), ["3 jobs: GCC15 to GCC16"]);
    assert_eq!(diff.pools, []);
}

#[test]
fn pools_and_unpaired_jobs_are_summed_up() {
    let old = plan("{jobs: [run_gpu], project: [target, cub], gpu: t4, sm: gpu}");
    let diff = Diff::new(
        &old,
        &plan("{jobs: [run_gpu], project: [target, thrust], gpu: l4, sm: gpu}"),
    );
    assert_eq!(
        sentences(&diff),
        [
            "1 job: T4 with SM 75 to L4 with SM 89",
            "1 job added: Thrust",
            "1 job removed: CUB"
        ]
    );
    assert_eq!(
        diff.pools
            .iter()
            .map(|pool| pool.delta())
            .collect::<Vec<_>>(),
        ["+2", "−2"]
    );
}

#[test]
fn a_changed_definition_is_named_by_the_words_that_differ() {
    let entry = "{jobs: [test_cpu], project: thrust}";
    let after = |old, new| Diff::new(&plan(entry), &plan_in(&SUMMER.replace(old, new), entry));
    assert_eq!(
        sentences(&after("26.10", "26.12")),
        ["2 jobs: image 26.10 to 26.12"]
    );
    assert_eq!(
        sentences(&after("-cpu-only", "-cpu-only -v")),
        ["1 job: command gains -v"]
    );
}

#[test]
fn a_side_with_errors_is_unknown_not_removed() {
    let (old, new) = (plan("{jobs: [build]}"), plan("{jobs: ['<b>']}"));
    let diff = Diff::new(&old, &new);
    assert_eq!(
        (diff.is_known(), diff.removed.len(), diff.before),
        (false, 0, Some(6))
    );
    let markdown = PlanComparison {
        old: old.into(),
        new: new.into(),
        diff,
        others: Vec::new(),
    }
    .markdown();
    assert!(markdown.contains("Unknown: CI would reject the new matrix."));
    assert!(markdown.contains("- entry:1:9: unknown job \\`&lt;b&gt;\\`"));
}
