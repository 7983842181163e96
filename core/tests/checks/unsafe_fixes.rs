//! What `--fix` must leave alone, by example and over matrices with slips put in.

use fanout_core::report::Severity;
use fanout_core::{CheckRequest, check, fix};
use fanout_matrix::{Analysis, SAMPLE, Workspace};
use fanout_syntax::{SourceId, apply_fixes, read_yaml};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn request(matrix: &str) -> CheckRequest {
    let mut request = CheckRequest::default();
    request.matrix = Some(matrix.into());
    request
}

fn fixed(text: &str) -> String {
    fix(&request(text)).text
}

fn analysis(text: &str) -> Analysis {
    Analysis::new(&Workspace::read(Some(("matrix.yaml", text)), None))
}

fn is_clean(text: &str) -> bool {
    let found = check(&request(text)).diagnostics;
    found.iter().all(|found| found.severity == Severity::Note)
}

#[test]
fn what_could_mean_two_things_is_reported_and_left() {
    for tags in [
        "cudacxx: 'nvcc12.0'",
        "cudacxx: 'nvcc12.0', ctk: ['12.0', '12.9']",
        "cudacxx: ['nvcc12.0', 'nvcc13.0']",
        "cudacxx: clang20, cxx: clang21",
        "project: cub, projects: [thrust]",
        "Project: cub, projects: [thrust]",
        "cxx: gcc12, cxx:gcc13",
        "project: cub, python",
        "cuda: clang",
        "args:#1",
        "std: gcc13",
        "std: clang17",
        "project: cudax, cxx: msvc2019, ctk: '12.X', std: '17'",
        "sm: 75, sm: 0x4b",
        "environment: 'A=1 B=2'",
        "environment: 'A=1,B=2'",
        "cxx: [msvc gcc]",
        "sm: [75 80]",
        "cxx: &host GCC",
    ] {
        let entry = format!("- {{jobs: [build], {tags}}}\n");
        assert_eq!(fixed(&entry), entry);
        assert!(!is_clean(&entry), "{entry}");
    }
    for text in [
        "- {jobs ['build']}\n",
        "- {jobs: 'build test'}\n",
        "override2: [{jobs: [build]}]\n",
        "overide: [{jobs: [build]}]\noverrid: [{jobs: [test]}]\n",
    ] {
        assert_eq!(fixed(text), text);
    }
}

#[test]
fn a_guess_keeps_every_value() {
    for (wrong, offered) in [
        (
            "jobs: [build], cxx: [msvc gcc]",
            "jobs: [build], cxx: [msvc, gcc]",
        ),
        (
            "jobs: [build], cxx: 'msvc, GCC'",
            "jobs: [build], cxx: ['msvc', 'gcc']",
        ),
        ("jobs: [build test]", "jobs: [build, test]"),
        ("jobs: build test", "jobs: ['build', 'test']"),
        (
            "jobs: [build], environment: A=1 B=2",
            "jobs: [build], environment: ['A=1', 'B=2']",
        ),
        (
            "jobs: [build], cudacxx: nvcc12.0",
            "jobs: [build], cudacxx: 'nvcc', ctk: '12.0'",
        ),
        (
            "jobs: [build], cxx: [msvc gccc]",
            "jobs: [build], cxx: [msvc gccc]",
        ),
    ] {
        let text = format!("{{{wrong}}}");
        let found = analysis(&text).diagnostics;
        let fixes = found.iter().filter_map(|found| found.fix.as_ref());
        assert_eq!(apply_fixes(&text, fixes).0, format!("{{{offered}}}"));
    }
}

#[test]
fn a_number_keeps_the_digits_that_were_written() {
    assert_eq!(
        fixed("{jobs: [build], ctk: 13.10}"),
        "{jobs: [build], ctk: '13.10'}"
    );
}

#[test]
fn a_lone_entry_becomes_a_list_that_reads() {
    assert_eq!(
        fixed("override: {jobs: [build]}\n"),
        "override: [{jobs: [build]}]\n"
    );
    assert_eq!(
        fixed("override:\n  {jobs: [build]}\n"),
        "override:\n  - {jobs: [build]}\n"
    );
}

#[test]
fn no_entry_is_bent_to_a_misspelt_definition() {
    let (workflows, definitions) = SAMPLE.split_at(SAMPLE.find("\ntags:").unwrap());
    for key in [
        "thrust", "cub", "h100", "gcc", "nvcc", "test", "build", "project", "std", "cxx",
    ] {
        for misspelt in [key.to_uppercase(), format!("{key}s"), format!("_{key}")] {
            let edited =
                definitions.replacen(&format!("\n  {key}:"), &format!("\n  {misspelt}:"), 1);
            assert_ne!(edited, definitions);
            let text = format!("{workflows}{edited}");
            assert!(fixed(&text) == text, "{misspelt}");
        }
    }
}

#[test]
fn a_name_of_ones_own_is_respelt_once_it_is_in_use() {
    let matrix = |entries: &str| {
        SAMPLE
            .replacen("\nprojects:\n", "\nprojects:\n  mine: {stds: [17]}\n", 1)
            .replacen("  override:\n", &format!("  override:\n{entries}"), 1)
    };
    let (wrong, right) = (
        "    - {jobs: [build], project: Mine}\n",
        "    - {jobs: [build], project: mine}\n",
    );
    assert!(fixed(&matrix(wrong)) == matrix(wrong));
    assert!(fixed(&matrix(&[wrong, right].concat())) == matrix(&right.repeat(2)));
}

/// What is typed, and the slip that takes its place.
const SLIPS: [(&str, &str); 26] = [
    (", ", " "),
    (", ", ",\t"),
    (": ", " "),
    (": ", ":"),
    (": [", " ["),
    ("- {", "{"),
    ("- {", "-{"),
    ("    - ", "\t- "),
    ("}\n", "},\n"),
    ("'", "‘"),
    ("'", "’"),
    ("'", ""),
    ("]", ""),
    ("}", ""),
    ("project:", "projects:"),
    ("project:", "Project:"),
    ("cxx:", "compiler:"),
    ("ctk:", "cuda:"),
    ("std:", "cxx:"),
    ("jobs:", "job:"),
    ("thrust", "Thrust"),
    ("cub", "CUB"),
    ("gcc", "gcc-"),
    ("clang", "llvm"),
    (".X", ".x"),
    ("test", "Test"),
];

fn with_slip(text: &str, (typed, slip): (&str, &str), place: Index) -> String {
    let is_code = |at: &usize| !text[..*at].rsplit('\n').next().unwrap().contains('#');
    let places: Vec<_> = text
        .match_indices(typed)
        .map(|(at, _)| at)
        .filter(is_code)
        .collect();
    if places.is_empty() {
        return text.into();
    }
    let at = *place.get(&places);
    [&text[..at], slip, &text[at + typed.len()..]].concat()
}

fn jobs(text: &str) -> Vec<String> {
    let plans = analysis(text).plans;
    let jobs = plans.iter().flat_map(|(_, plan)| plan.jobs());
    jobs.map(|job| [job.name(), job.runner(), job.image(), job.command()].join("\n"))
        .collect()
}

fn repeated_keys(text: &str) -> Option<usize> {
    Some(
        read_yaml(text, SourceId::default())
            .ok()?
            .repeated_keys
            .len(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mended_slip_gives_the_jobs_that_were_meant(slip in select(&SLIPS[..]), place: Index) {
        let text = with_slip(SAMPLE, slip, place);
        let mended = fixed(&text);
        prop_assert!(mended == text || !is_clean(&mended) || jobs(&mended) == jobs(SAMPLE));
    }

    #[test]
    fn fixes_break_nothing_and_drop_nothing(slips in prop::collection::vec((select(&SLIPS[..]), any::<Index>()), 1..5)) {
        let text = slips.into_iter().fold(SAMPLE.to_string(), |text, (slip, place)| with_slip(&text, slip, place));
        let mended = fixed(&text);
        if let Some(before) = repeated_keys(&text) {
            prop_assert!(repeated_keys(&mended).is_some_and(|after| after <= before));
        }
        let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
        prop_assert!(digits(&mended) == digits(&text));
        prop_assert_eq!(mended.lines().count(), text.lines().count());
        prop_assert!(fixed(&mended) == mended);
    }
}
