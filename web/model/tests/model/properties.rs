use std::collections::BTreeSet;

use fanout_engine::{complete, hover, plan_csv};
use fanout_matrix::{
    Analysis, Column, ENTRY_ID, Explanation, FilterTerm, Identity, Indices, JobListing, MATRIX_ID,
    Outcome, Plan, Role, SAMPLE, StepKind, Tag, Workspace, answer_in, as_override, ci_files,
    lost_job, repair, workflow_json,
};
use fanout_model::{stages, switches};
use fanout_syntax::Source;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use crate::support::*;

fn tag(name: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    subsequence(values, 0..=2).prop_map(move |chosen| match chosen.as_slice() {
        [] => String::new(),
        _ => format!(", {name}: [{}]", chosen.join(", ")),
    })
}

fn entry() -> impl Strategy<Value = String> {
    let jobs = subsequence(
        &[
            "build",
            "test",
            "test_gpu",
            "limited",
            "test_headers",
            "nvrtc",
            "test_lid0",
        ][..],
        1..=2,
    );
    let tags = (
        tag("project", &["cub", "thrust", "cudax", "libcudacxx"]),
        tag("ctk", &["12.X", "'13.0'", "13.X"]),
        tag("cxx", &["gcc", "gcc9", "clang", "msvc", "msvc2019"]),
        tag("std", &["17", "all", "max", "minmax"]),
        tag("gpu", &["t4", "h100"]),
        tag("sm", &["gpu", "90"]),
        select(
            &[
                "",
                ", environment: [A=1]",
                ", py_ctk_mode: [a, b]",
                ", args: -v",
            ][..],
        ),
    );
    (jobs, tags).prop_map(|(jobs, (a, b, c, d, e, f, g))| {
        format!("- {{jobs: [{}]{a}{b}{c}{d}{e}{f}{g}}}\n", jobs.join(", "))
    })
}

fn entries() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(entry(), 1..4)
}

fn identities(plan: &Plan) -> BTreeSet<Identity> {
    plan.jobs().map(|job| job.identity()).collect()
}

/// A text with pieces of YAML's syntax put in or cut out.
fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let pieces = select(
        &[
            "", "[", "]", "{", "}", ":", ": ", ",", "'", "\"", "\n", "\t", "- ", "&a ", "*a",
            "<<: ", "#", "é", "🏃", "~", "0", "!!set ", "? ", "\r\n",
        ][..],
    );
    (
        text,
        prop::collection::vec((any::<Index>(), 0..6usize, pieces), 1..4),
    )
        .prop_map(|(text, edits)| {
            let mut chars: Vec<_> = text.chars().collect();
            for (at, cut, piece) in edits {
                let at = at.index(chars.len() + 1);
                chars.splice(at..(at + cut).min(chars.len()), piece.chars());
            }
            chars.into_iter().collect()
        })
}

fn use_everything(file: Option<&str>, entry: &str) {
    let workspace = Workspace::read(file.map(|text| ("matrix.yaml", text)), Some(entry));
    let (analysis, _) = repair(
        &workspace,
        if file.is_some() { MATRIX_ID } else { ENTRY_ID },
    );
    for diagnostic in &analysis.diagnostics {
        assert!(
            analysis
                .workspace
                .source(diagnostic.span.source)
                .text
                .get(diagnostic.span.range())
                .is_some()
        );
    }
    as_override(&workspace);
    let (analysis, source) = (
        Analysis::new(&workspace),
        Source::new(ENTRY_ID, "entry", entry),
    );
    for offset in 0..=entry.len() {
        complete(&workspace.matrix, &source, offset);
        hover(&analysis, ENTRY_ID, offset);
    }
    if let Some(plan) = analysis.plan("override") {
        let _ = (workflow_json(plan), ci_files(plan));
        plan.jobs()
            .take(2)
            .for_each(|job| drop(Explanation::of(job)));
        plan.entries
            .iter()
            .for_each(|entry| drop(switches(&workspace, entry, &[])));
        stages(plan, 0.into());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(2198), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_same_input_gives_the_same_bytes(entries in entries()) {
        let files = |plan: Plan| (workflow_json(&plan).unwrap(), ci_files(&plan));
        prop_assert_eq!(files(plan(&entries.concat())), files(plan(&entries.concat())));
    }

    #[test]
    fn breaking_one_entry_leaves_the_others(mut entries in entries(), at: Index, fault in select(&[", cxx: gcc99}", ", oops: 1}", ", args: 5}", ", jobs: test}"][..])) {
        let at = at.index(entries.len());
        let sound = entries.remove(at);
        let without = plan(&format!("{}- {{jobs: [install], project: packaging}}", entries.concat()));
        entries.insert(at, sound.replace('}', fault));
        let broken = plan(&format!("{}- {{jobs: [install], project: packaging}}", entries.concat()));
        // An entry whose every combination is excluded gives CI no job to find `args` wrong in.
        prop_assert!(!broken.is_accepted() || (fault.contains("args") && plan(&sound).job_count() == 0));
        prop_assert_eq!(plan_csv(&JobListing::whole(&broken)).replace(",CI would reject this workflow", "").replace(",warning", ""), plan_csv(&JobListing::whole(&without)));
    }

    #[test]
    fn every_consumer_has_one_producer(entries in entries()) {
        let plan = plan(&entries.concat());
        for job in plan.jobs() {
            let producers: Vec<_> = plan.jobs_in(job.group().jobs.clone()).filter(|other| other.consumers().any(|consumer| consumer.index == job.index)).collect();
            prop_assert_eq!(producers.len(), usize::from(job.role == Role::Consumer));
            prop_assert!(producers.iter().all(|producer| producer.role == Role::Producer && Some(producer.job) == job.job_type().needs));
            prop_assert_eq!(job.role == Role::Producer, job.consumer_count() > 0);
        }
    }

    #[test]
    fn explanations_agree_with_the_plan(entries in entries(), pick: Index) {
        let plan = plan(&entries.concat());
        prop_assume!(plan.job_count() > 0);
        let job = plan.job(pick.index(plan.job_count()).into());
        let explanation = Explanation::of(job);
        let told = |kind| explanation.steps.iter().filter(move |step| step.kind == kind);

        let key = format!("`{}`", job.job_type().key);
        prop_assert!([StepKind::Entry, StepKind::Needs, StepKind::JobMap].into_iter().flat_map(told).any(|step| step.text.contains(&key)) || job.role == Role::Producer);
        prop_assert_eq!(told(StepKind::Merge).filter(|step| step.span != job.entry.span()).count(), job.entries().count() - 1);
        let combination = plan.occurrences[job.occurrence()].combination;
        prop_assert_eq!(told(StepKind::Exclusion).count(), plan.losses_in(Indices::only(combination)).len());
        if let (Some(grid), Some(_)) = (&explanation.std_grid, job.combination.std) {
            prop_assert!(grid.common[grid.chosen.unwrap()]);
            let chosen = format!("C++{}.", job.text(Tag::Std).unwrap());
            prop_assert!(told(StepKind::Std).next_back().unwrap().text.ends_with(&chosen));
        }

        let terms = |job: &_| Column::TABLE.map(|column| FilterTerm::Value(column, column.text(job)));
        prop_assert!(answer_in(&plan, &terms(&job)).jobs.contains(&job.index));
        for loss in plan.losses.iter().take(3) {
            let outcome = answer_in(&plan, &terms(&lost_job(&plan, loss.combination, loss.jobs[0]))).outcome;
            prop_assert!(matches!(outcome, Outcome::Excluded | Outcome::Runs));
        }
    }

    #[test]
    fn the_smallest_entry_gives_the_job_its_producer_and_nothing_avoidable(entries in entries(), pick: Index) {
        let whole = plan(&entries.concat());
        prop_assume!(whole.job_count() > 0);
        let job = whole.job(pick.index(whole.job_count()).into());
        let alone = plan(&Explanation::of(job).override_entry);
        let wanted: BTreeSet<_> = [Some(job), job.producer()].into_iter().flatten().map(|job| job.identity()).collect();
        prop_assert!(identities(&alone).is_superset(&wanted));
        // Where a project maps the producer to other jobs, CI adds those whatever the entry says.
        let is_mapped = |producer| job.project().job_map.iter().any(|mapping| mapping.from == producer);
        if !is_mapped(job.producer().unwrap_or(job).job) {
            prop_assert_eq!(identities(&alone), wanted);
        }
    }

    #[test]
    fn no_entry_text_panics(text in prop_oneof![damaged(entry()), "\\PC{0,40}"]) {
        use_everything(None, &text);
    }

    #[test]
    fn no_matrix_text_panics(text in damaged(Just(SAMPLE.to_string()))) {
        use_everything(Some(&text), "{jobs: [test], std: max, sm: gpu}");
    }
}
