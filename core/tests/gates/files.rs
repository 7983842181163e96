use fanout_core::{GateFile, route};
use fanout_gates::{GateInput, read_event};
use fanout_gates::{
    IMPORT_CHECKER, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_TIER,
};
use serde_json::{Value, json};

use crate::support::*;

fn refusal(text: &str, pointer: &str, value: Value) -> String {
    let mut request = request(json!({}), None);
    let file = edited(text, pointer, value);
    match text {
        _ if text == SAMPLE_TIER => request.tier = file,
        _ if text == SAMPLE_IMPACT => request.impact = file,
        _ if text == SAMPLE_LANES => request.lanes = Some(file),
        _ => request.legs = Some(file),
    }
    route(&request).expect_err(pointer).to_string()
}

#[test]
fn an_invalid_tier_file_names_the_key_and_the_value() {
    for (pointer, value, parts) in [
        (
            "/labels/cut",
            json!(null),
            &["ci-tier.json", "`labels.cut` is missing"][..],
        ),
        (
            "/release_ref_prefix",
            json!(""),
            &["`release_ref_prefix`", "blank"],
        ),
        ("/always", json!("Lint"), &["`always` is `Lint`", "list"]),
        (
            "/always/0",
            json!("Sanitizers"),
            &["`always[0]` is `Sanitizers`", "full_only"],
        ),
        (
            "/own_input_lanes/0/workflow",
            json!(7),
            &["`own_input_lanes[0].workflow` is 7"],
        ),
        (
            "/own_input_lanes/0/context",
            json!("Lint"),
            &["context` is `Lint`", "full_only"],
        ),
        (
            "/own_input_lanes/0/selectors",
            json!([]),
            &["selectors` is an empty list"],
        ),
        (
            "/own_input_lanes/0/reason",
            json!(" "),
            &["reason`", "blank"],
        ),
    ] {
        assert_mentions(refusal(SAMPLE_TIER, pointer, value), parts);
    }
}

#[test]
fn an_invalid_impact_file_names_the_key_and_the_value() {
    for (pointer, value, parts) in [
        ("/schema_version", json!(2), &["`schema_version` is 2"][..]),
        (
            "/schema_version",
            json!("1"),
            &["`schema_version` is the text `1`"],
        ),
        (
            "/limits/max_paths",
            json!(2.5),
            &["`limits.max_paths` is 2.5"],
        ),
        (
            "/schema_version",
            json!(true),
            &["`schema_version` is true"],
        ),
        (
            "/limits/max_paths",
            json!(0),
            &["`limits.max_paths` is 0", "positive"],
        ),
        (
            "/limits/max_diff_bytes",
            json!(-5),
            &["`limits.max_diff_bytes` is -5"],
        ),
        (
            "/known_prefixes/1",
            json!("docs"),
            &["`known_prefixes[1]` is `docs`", "`/`"],
        ),
        ("/known_files/0", json!(""), &["`known_files[0]`", "blank"]),
        (
            "/full_patterns/0",
            json!("a "),
            &["`full_patterns[0]` is `a `", "padded"],
        ),
        (
            "/selectors/docs/patterns/0",
            json!(" a"),
            &["`selectors.docs.patterns[0]`", "padded"],
        ),
        (
            "/selectors/docs/inherits",
            json!(["nope"]),
            &["inherits[0]` is `nope`", "unknown"],
        ),
        (
            "/selectors/docs/inherits",
            json!(["docs"]),
            &["cycle: docs → docs"],
        ),
        (
            "/selectors/library/inherits",
            json!(["tests"]),
            &["cycle: library → tests → library"],
        ),
        (
            "/selectors/zip/inherits",
            json!(["docs"]),
            &["`selectors.zip.own_paths_only`", "inherits"],
        ),
        (
            "/selectors/zip/patterns",
            json!([]),
            &["`selectors.zip.own_paths_only`", "patterns"],
        ),
        (
            "/selectors/zip/own_paths_only",
            json!("yes"),
            &["is `yes`", "true or false"],
        ),
    ] {
        assert_mentions(refusal(SAMPLE_IMPACT, pointer, value), parts);
    }
}

#[test]
fn invalid_lanes_and_candidate_legs_name_the_key_and_the_value() {
    let legs = SAMPLE_CANDIDATE_LEGS;
    for (text, pointer, value, part) in [
        (SAMPLE_LANES, "/schema_version", json!(2), "newer Fanout"),
        (
            SAMPLE_LANES,
            "/lanes/0/legs/1/on/push",
            json!("zip"),
            "`lanes[0].legs[1].on.push` is `zip`",
        ),
        (
            SAMPLE_LANES,
            "/lanes/1/legs/0/name",
            json!(null),
            "`lanes[1].legs[0].name` is missing",
        ),
        (
            legs,
            "/workflows",
            json!([]),
            "`workflows` is an empty list",
        ),
        (
            legs,
            "/workflows/1/jobs",
            json!([]),
            "`workflows[1].jobs` is an empty list",
        ),
        (
            legs,
            "/workflows/0/file",
            json!("--help"),
            "`workflows[0].file` is `--help`",
        ),
        (
            legs,
            "/workflows/0/jobs",
            json!(vec!["a"; 1000]),
            "limit of 1000",
        ),
    ] {
        assert_mentions(refusal(text, pointer, value), &[part]);
    }
}

#[test]
fn prose_keys_a_byte_order_mark_and_crlf_change_nothing() {
    let clean = request(json!({}), Some(IMPORT_CHECKER));
    let mut saved = clean.clone();
    saved.tier = edited(SAMPLE_TIER, "/description", json!("For people."));
    saved.impact = file(format!("\u{feff}{}  ", SAMPLE_IMPACT.replace('\n', "\r\n")));
    assert_eq!(route(&saved).unwrap(), route(&clean).unwrap());
}

#[test]
fn an_unknown_key_at_any_depth_gets_a_note() {
    let mut request = request(json!({}), None);
    assert!(route(&request).unwrap().notes.is_empty());
    request.tier = edited(SAMPLE_TIER, "/untiered_jobs", json!([{"job": 1.5}]));
    request.impact = edited(SAMPLE_IMPACT, "/selectors/zip/excludes", json!([]));
    request.lanes = Some(edited(SAMPLE_LANES, "/lanes/0/legs/1/if", json!(true)));
    request.legs = Some(edited(SAMPLE_CANDIDATE_LEGS, "/schema_version", json!(2)));
    let notes = route(&request).unwrap().notes;
    let keys = [
        "untiered_jobs",
        "selectors.zip.excludes",
        "lanes[0].legs[1].if",
        "schema_version",
    ];
    assert_eq!(notes.len(), keys.len());
    for (note, key) in notes.iter().zip(keys) {
        assert_mentions(note, &[&format!("know `{key}` in"), "may differ"]);
    }
    let event = GateInput::new(
        "e",
        r#"{"name": "push", "lables": [], "labels": [{"name": "a", "id": 1}]}"#,
    );
    assert_mentions(read_event(event).unwrap().1.unwrap(), &["know `lables` in"]);
}

#[test]
fn a_syntax_error_is_placed_in_characters() {
    let mut request = request(json!({}), None);
    request.tier = GateFile::new("t.json", "\u{feff}{\r\n\"é🏃\": [1,]}");
    assert_mentions(
        route(&request).unwrap_err(),
        &["t.json:2:10: invalid JSON: trailing comma"],
    );
    request.tier = file(format!("```json\n{}```", SAMPLE_TIER));
    assert_mentions(route(&request).unwrap_err(), &["1:1", "Markdown fence"]);
    request.tier = file("[".repeat(10_000));
    assert_mentions(route(&request).unwrap_err(), &["nesting", "limit"]);
}

#[test]
fn an_event_needs_only_a_name() {
    let read = |text| read_event(GateInput::new("event.json", text)).map(|read| read.0);
    let event = read(
        r#"{"name": "push", "head_repository": null, "labels": ["a", {"name": "b"}], "x": 1}"#,
    );
    assert_eq!(event.unwrap().labels, ["a", "b"]);
    assert_mentions(
        read("{}").unwrap_err(),
        &["event.json", "`name` is missing"],
    );
    assert_mentions(
        read(r#"{"name": "push", "draft": "no"}"#).unwrap_err(),
        &["`draft` is `no`"],
    );
}

/// Every later release must open this text, so it never changes.
#[test]
fn version_one_of_the_lanes_file_still_opens() {
    let mut request = request(
        json!({"head_ref": "release-please--x", "author": "m"}),
        Some("NEWS"),
    );
    request.lanes = Some(file(
        r#"{"schema_version": 1, "release_maintainers": ["m"], "release_paths": ["NEWS"], "lanes": [
            {"workflow": "a.yml", "context": "A", "legs": [
                {"name": "one", "jobs": ["One"], "on": {"push": true}},
                {"name": "two", "jobs": ["Two"], "on": {"push": ["image", "docs"], "schedule": false}}]}]}"#,
    ));
    assert_eq!(route(&request).unwrap().tier.name(), "release-light");
    request.event.name = "push".to_owned();
    assert_eq!(route(&request).unwrap().legs[0].1, ["one", "two"]);
}

#[test]
fn matching_that_would_take_too_long_is_refused() {
    let diff: String = (0..1000)
        .map(|at| format!("src/{}{at}\n", "a".repeat(80)))
        .collect();
    let mut request = request(json!({}), Some(&diff));
    request.impact = edited(
        SAMPLE_IMPACT,
        "/full_patterns",
        json!(vec![format!("*{}b", "a".repeat(70)); 200]),
    );
    assert_mentions(route(&request).unwrap_err(), &["ci-impact.json", "limit"]);
}
