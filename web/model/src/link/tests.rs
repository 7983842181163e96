use base64::Engine;
use fanout_matrix::SAMPLE;
use proptest::prelude::*;

use super::address::{Address, GithubFile};
use super::*;

// Released formats. These two never change; a new version adds its own.
const LINK_V1: &str = "#v1.playground.eNqLjlZKzSspqlTSUVDSVajOyk8qtlKILkktLonVUSgoys9KTS6xUijJKCotLqlVUFY4vFIJKBGtVJaZWg7Sk16UWJChFBsLAGtSF_c";
const DRAFT_V1: &str = r#"[1,"gates",1790000000000,[["paths","cub/a.cuh\n"]]]"#;

/// The fingerprint of every sample that was released, the current one last.
const SAMPLES: &[&str] = &["807bf5a2", "43cb4d4b"];

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn github(text: &str) -> GithubFile {
    match Address::parse(text) {
        Ok(Address::Github(file)) => file,
        other => panic!("{text} gave {other:?}"),
    }
}

#[test]
fn version_1_opens() {
    let link = Link::decode(LINK_V1).unwrap();
    assert_eq!(link.mode, "playground");
    assert_eq!(
        link.fields.text("entry"),
        "- {jobs: [test], project: thrust} # é"
    );
    assert_eq!(link.fields.get("view"), Some("graph"));
    assert_eq!(Link::decode(&format!("{LINK_V1}).")), Ok(link));

    let draft = Draft::decode(DRAFT_V1).unwrap();
    assert_eq!((&*draft.mode, draft.saved_at), ("gates", 1_790_000_000_000));
    assert_eq!(draft.encode(), DRAFT_V1);

    assert_eq!(
        delta::apply_delta("one\ntwo\n", "4,4;3:é\n0,3;").unwrap(),
        "two\né\none"
    );
    assert_eq!(delta::fingerprint(""), "51d8e999");
}

#[test]
fn every_released_sample_can_still_be_had() {
    let fingerprint = |text: &str| delta::fingerprint(&text.replace("\r\n", "\n"));
    let (current, earlier) = SAMPLES.split_last().unwrap();
    assert_eq!(
        fingerprint(SAMPLE),
        *current,
        "links need the old sample: keep it as static/samples/{current}.yaml, and add the new fingerprint to SAMPLES"
    );
    for name in earlier {
        let path = format!(
            "{}/../../static/samples/{name}.yaml",
            env!("CARGO_MANIFEST_DIR")
        );
        assert_eq!(fingerprint(&std::fs::read_to_string(path).unwrap()), *name);
    }
}

#[test]
fn every_cut_of_a_link_is_damaged() {
    for length in 0..LINK_V1.len() {
        assert_eq!(
            Link::decode(&LINK_V1[..length]),
            Err(LinkError::Damaged),
            "{length}"
        );
    }
}

#[test]
fn a_later_version_is_told_from_damage() {
    assert_eq!(Link::decode("v2.playground.x"), Err(LinkError::Newer));
    assert_eq!(Draft::decode(&DRAFT_V1.replacen('1', "3", 1)), None);
}

#[test]
fn nothing_inflates_past_the_limit() {
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; INFLATED_BYTES + 1], 1);
    let payload = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb);
    assert_eq!(
        Link::decode(&format!("v1.learn.{payload}")),
        Err(LinkError::TooLarge)
    );

    let base = "x".repeat(1 << 20);
    assert_eq!(
        delta::apply_delta(&base, &"0,1048576;".repeat(17)),
        Err(LinkError::TooLarge)
    );

    let fields = Fields::default().with("entry", base.repeat(16));
    let mode = "playground".into();
    assert_eq!(Link { mode, fields }.encode(), Err(LinkError::TooLarge));
}

#[test]
fn a_difference_holds_only_the_lines_that_changed() {
    let base: String = (100..999)
        .map(|line| format!("this is line {line}\n\n"))
        .collect();
    let edited = base.replace("line 500", "new");
    assert_eq!(
        delta::delta_between(&base, &edited),
        "0,7200;13:this is new\n\n7218,8964;"
    );
}

#[test]
fn addresses_are_read_as_people_write_them() {
    let at_commit = format!("NVIDIA/cccl@{COMMIT}");
    for (text, shorthand) in [
        (" main ", "NVIDIA/cccl@main"),
        ("branch/3.3.x", "NVIDIA/cccl@branch/3.3.x"),
        ("1234", "NVIDIA/cccl#1234"),
        ("#1234", "NVIDIA/cccl#1234"),
        ("1234567", "NVIDIA/cccl@1234567"),
        ("fork:fix/sm", "fork/cccl@fix/sm"),
        ("a/b#7", "a/b#7"),
        ("a/b@v1:x/m.yaml", "a/b@v1:x/m.yaml"),
        ("github.com/a/b.git", "a/b@HEAD"),
        ("https://github.com/a/b/pull/7/files#diff-1", "a/b#7"),
        (
            "https://www.github.com/a/b/tree/branch/3.3.x/",
            "a/b@branch/3.3.x",
        ),
        (
            "https://github.com/a/b/blob/branch/3.3.x/ci/matrix.yaml?plain=1",
            "a/b@branch/3.3.x",
        ),
        (
            "https://github.com/a/b/blob/main/x/m.yaml#L4",
            "a/b@main:x/m.yaml",
        ),
        (
            &format!("https://github.com/NVIDIA/cccl/commit/{COMMIT}"),
            &at_commit,
        ),
        (
            &format!("https://github.com/NVIDIA/cccl/pull/7/commits/{COMMIT}"),
            &at_commit,
        ),
    ] {
        assert_eq!(github(text).shorthand(), shorthand);
        assert_eq!(github(shorthand), github(text).readings()[0]);
    }
    let url = "https://example.org/m.yaml?x=1";
    assert_eq!(Address::parse(url), Ok(Address::Url(url.into())));
    for bad in [
        "",
        "two words",
        "#x",
        "a/b@../../c",
        "file:///m.yaml",
        "github.com/a",
        "a?/b@c",
    ] {
        assert!(Address::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn an_answer_pins_a_file_to_its_commit() {
    let pull = github("#7");
    assert_eq!(
        pull.commit_url(),
        "https://api.github.com/repos/NVIDIA/cccl/pulls/7"
    );
    let pinned = pull
        .pinned(&format!(r#"{{"head": {{"sha": "{COMMIT}"}}}}"#))
        .unwrap();
    assert_eq!(pinned.label(), "NVIDIA/cccl@0123456");
    assert_eq!(
        pinned.file_url(),
        format!("https://raw.githubusercontent.com/NVIDIA/cccl/{COMMIT}/ci/matrix.yaml")
    );
    assert_eq!(github("main").pinned(COMMIT), Some(pinned));
    assert_eq!(pull.pinned("<html>"), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_link_gives_back_its_fields(name in ".*", text in "(?s).*") {
        let link = Link { mode: "gates".into(), fields: Fields::default().with(&name, text) };
        prop_assert_eq!(Link::decode(&link.encode().unwrap()), Ok(link));
    }

    #[test]
    fn a_difference_gives_back_its_text(
        base in "((a long line, é|another: long; line|12|)\n?){0,20}",
        text in "((a long line, é|another: long; line|12|3:)\n?){0,20}",
    ) {
        prop_assert_eq!(delta::apply_delta(&base, &delta::delta_between(&base, &text)), Ok(text));
    }
}
