use fanout_engine::{Completion, complete, hover};
use fanout_matrix::{Analysis, ENTRY_ID, SAMPLE, Workspace};
use fanout_syntax::Source;

/// The text once the completion with this label is taken at the `|`.
fn completed(marked: &str, label: &str) -> Option<String> {
    let source = Source::new(ENTRY_ID, "entry", marked.replace('|', ""));
    let offered = complete(
        &Workspace::read(None, None).matrix,
        &source,
        marked.find('|').unwrap(),
    )?;
    let item = offered.items.iter().find(|item| item.label == label)?;
    let mut text = source.text.clone();
    text.replace_range(offered.span.range(), &item.insert);
    Some(text)
}

#[test]
fn completion_works_in_half_typed_entries() {
    for (marked, label, expected) in [
        (
            "- {jobs: ['build'], pro|",
            "project",
            "- {jobs: ['build'], project: ",
        ),
        ("- {jobs: te|}", "test", "- {jobs: ['test']}"),
        (
            "- {jobs: [build, 'te|']}",
            "test_gpu",
            "- {jobs: [build, 'test_gpu']}",
        ),
        (
            "- {jobs: [build],  # it's, a: note\n   ctk:|",
            "12.X",
            "- {jobs: [build],  # it's, a: note\n   ctk: '12.X'",
        ),
        (
            "- {cxx: [gcc, ms|vc], std: 17}",
            "msvc2022",
            "- {cxx: [gcc, 'msvc2022'], std: 17}",
        ),
        (
            "- jobs: [build]\n  std: |",
            "20",
            "- jobs: [build]\n  std: 20",
        ),
        ("- jobs:\n    - bu|", "build", "- jobs:\n    - 'build'"),
        ("- jobs: [build]\n  g|", "gpu", "- jobs: [build]\n  gpu: "),
    ] {
        assert_eq!(completed(marked, label).as_deref(), Some(expected));
    }
}

#[test]
fn completion_offers_nothing_that_would_be_a_mistake() {
    assert_eq!(completed("- {jobs: [build], j|", "jobs"), None);
    assert_eq!(completed("- {std: '|'}", "17"), None);
    assert_eq!(completed("- {jobs: [build]} # pro|", "project"), None);
    assert_eq!(
        completed("workflows:\n  override:\nprojects:\n  cub: {c|", "cxx"),
        None
    );
}

#[test]
fn hover_says_what_a_value_resolves_to() {
    let entry = "{jobs: [test], project: thrust, ctk: 13.X, cxx: [gcc, gcc9], std: max, gpu: h100, sm: 'gpu'}";
    let analysis = Analysis::new(&Workspace::read(None, Some(entry)));
    let at = |word| hover(&analysis, ENTRY_ID, entry.find(word).unwrap() + 1).unwrap();
    assert_eq!(at("13.X").title, "`13.X` is CTK 13.4");
    assert_eq!(at("gcc,").title, "`gcc` is GCC16, the newest listed");
    assert_eq!(
        (at("max").title, at("max").lines),
        (
            "`max` is C++17 or C++23".into(),
            vec!["GCC9: C++17".into(), "GCC16: C++23".into()]
        )
    );
    assert_eq!(at("'gpu'").title, "`gpu` is SM 90");
    assert_eq!(
        at("test").lines,
        ["For Thrust, it becomes `test_cpu` and `test_gpu`."]
    );
    assert_eq!(at("ctk").lines[1], "Default: `'13.X'`.");
}

fn offered(matrix: &str, typed: &str) -> Vec<Completion> {
    let (workspace, source) = (
        Workspace::read(Some(("m.yaml", matrix)), None),
        Source::new(ENTRY_ID, "entry", typed),
    );
    complete(&workspace.matrix, &source, typed.len())
        .unwrap()
        .items
}

#[test]
fn what_starts_with_the_typed_letters_comes_first() {
    for typed in ["- {project: cu", "- {project: 'CU"] {
        let labels: Vec<_> = offered(SAMPLE, typed)
            .into_iter()
            .map(|item| item.label)
            .collect();
        assert_eq!(labels[..2], ["cub", "cudax"]);
        assert!(labels.contains(&"libcudacxx".into()));
    }
}

#[test]
fn a_version_is_described_by_its_own_name() {
    let own = "    versions:\n      99: {stds: [17], name: Trunk, alias: next}\n";
    let items = offered(&SAMPLE.replacen("    versions:\n", own, 1), "- {cxx: g");
    for label in ["gcc", "gcc99", "gcc-next"] {
        let item = items.iter().find(|item| item.label == label).unwrap();
        assert!(item.detail.contains("Trunk99"), "{item:?}");
    }
}
