use fanout_core::report::RouteReport;
use fanout_core::route;
use fanout_gates::{IMPORT_CHECKER, SAMPLE_IMPACT, SAMPLE_LANES};
use serde_json::{Value, json};

use crate::support::*;

const RELEASE: &str = "release-please--main";
const CUT: &str = "autorelease: cut";
const ALL: [&str; 6] = ["docs", "image", "library", "sycl_zip", "tests", "zip"];

fn legs(report: &RouteReport) -> Vec<String> {
    let of_workflow = |(workflow, legs): &(String, Vec<String>)| -> Vec<String> {
        legs.iter().map(|leg| format!("{workflow}/{leg}")).collect()
    };
    report.legs.iter().flat_map(of_workflow).collect()
}

#[test]
fn the_first_matching_rule_gives_the_tier() {
    let maintainer = json!({"head_ref": RELEASE, "author": "maintainer"});
    for (fields, diff, tier) in [
        (
            json!({"name": "push", "head_ref": RELEASE, "author_type": "Bot"}),
            "",
            "full",
        ),
        (json!({"name": "merge_group"}), "", "full"),
        (json!({}), "", "light"),
        (json!({"name": "pull_request_target"}), "", "light"),
        (json!({"head_repository": "", "repository": ""}), "", "full"),
        (
            json!({"head_repository": "x/r", "head_ref": RELEASE, "author_type": "Bot"}),
            "",
            "full",
        ),
        (
            json!({"labels": ["ci: full"], "head_ref": RELEASE, "author_type": "Bot"}),
            "",
            "full",
        ),
        (json!({"labels": [CUT]}), "", "light"),
        (json!({"author_type": "Bot"}), "", "light"),
        (
            json!({"head_ref": RELEASE, "author_type": "Bot"}),
            "src/a.c",
            "release-light",
        ),
        (
            json!({"head_ref": RELEASE, "author": "x[bot]"}),
            "src/a.c",
            "release-light",
        ),
        (
            json!({"head_ref": RELEASE, "author": "x[bot]", "labels": [CUT]}),
            "",
            "full",
        ),
        (
            json!({"head_ref": RELEASE, "labels": [CUT]}),
            "VERSION",
            "light",
        ),
        (
            maintainer.clone(),
            "VERSION\nD\tCHANGELOG.md",
            "release-light",
        ),
        (maintainer.clone(), "", "light"),
        (maintainer.clone(), "VERSION\nsrc/a.c", "light"),
        (maintainer, "R100\tsrc/a.c\tVERSION", "release-light"),
    ] {
        assert_eq!(
            routed(fields.clone(), diff).tier.name(),
            tier,
            "{fields} {diff:?}"
        );
    }
}

#[test]
fn a_maintainer_cannot_leave_the_release_paths_by_a_parent_segment() {
    let mut request = request(
        json!({"head_ref": RELEASE, "author": "maintainer"}),
        Some("news/../src/a.c"),
    );
    request.lanes = Some(edited(SAMPLE_LANES, "/release_paths", json!(["news/*"])));
    assert_eq!(route(&request).unwrap().tier.name(), "light");
}

#[test]
fn the_cut_check_needs_the_prefix_and_the_label_but_no_trust() {
    assert!(routed(json!({"head_ref": RELEASE, "labels": [CUT]}), "").cut_check);
    assert!(!routed(json!({"head_ref": RELEASE, "author_type": "Bot"}), "").cut_check);
    assert!(!routed(json!({"labels": [CUT]}), "").cut_check);
}

#[test]
fn each_tier_owes_its_contexts() {
    let owed = |fields: Value| {
        let mut request = request(fields, None);
        request.results = Some(file(json!({"Lint": "success"})));
        let contexts = route(&request).unwrap().contexts.into_iter();
        contexts
            .filter(|context| context.owed)
            .map(|context| context.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(owed(json!({"name": "push"})).len(), 5);
    assert_eq!(owed(json!({})), ["Release Check", "Lint"]);
    assert_eq!(
        owed(json!({"head_ref": RELEASE, "author_type": "Bot"})),
        ["Release Check"]
    );
}

#[test]
fn an_owed_context_must_succeed_and_no_other_may_be_red() {
    for (results, may_merge) in [
        (json!({"Release Check": "success"}), true),
        (
            json!({"Release Check": "success", "Windows Zips": "skipped"}),
            true,
        ),
        (
            json!({"Release Check": "success", "Windows Zips": "failure"}),
            false,
        ),
        (
            json!({"Release Check": "success", "Sanitizers": "cancelled"}),
            false,
        ),
        (
            json!({"Release Check": "success", "Sanitizers": "neutral"}),
            true,
        ),
        (json!({"Release Check": "neutral"}), false),
        (json!({"Release Check": "skipped"}), false),
        (json!({}), false),
    ] {
        let mut request = request(json!({}), None);
        request.results = Some(file(&results));
        assert_eq!(
            route(&request).unwrap().may_merge,
            Some(may_merge),
            "{results}"
        );
    }
    assert_eq!(routed(json!({}), "").may_merge, None);
}

#[test]
fn the_first_matching_rule_gives_the_selectors() {
    let ordinary = |own: &[&'static str]| {
        let mut names = [&["docs", "library", "tests"], own].concat();
        names.sort();
        names
    };
    for (diff, reason, set) in [
        ("/etc/passwd", "unsafe-path:/etc/passwd", ALL.to_vec()),
        ("D\tsrc/../a", "unsafe-path:src/../a", ALL.to_vec()),
        ("", "empty-diff", ordinary(&[])),
        (
            "M\tzzz\nT\tsrc/b\nD\tsrc/a",
            "non-additive-change:T",
            ordinary(&[]),
        ),
        (
            "R100\timages/a\tpackaging/sycl/a",
            "non-additive-change:R100",
            ordinary(&["image", "sycl_zip"]),
        ),
        (
            "zzz\ntoolchains.env\nyyy",
            "unknown-path:yyy",
            ordinary(&["image", "sycl_zip"]),
        ),
        ("Src/a.c", "unknown-path:Src/a.c", ordinary(&[])),
        (
            "src/a.c\n.github/x.yml",
            "global-ci-input:.github/x.yml",
            ordinary(&[]),
        ),
        (
            "A\tsrc/a..c",
            "mapped-additive-diff",
            vec!["library", "tests"],
        ),
        (
            "tests/a.c\nimages/a",
            "mapped-additive-diff",
            vec!["image", "tests"],
        ),
        ("VERSION", "mapped-additive-diff", vec![]),
    ] {
        let report = routed(json!({}), diff);
        assert_eq!(
            (&*report.reason, set_selectors(&report)),
            (reason, set),
            "{diff:?}"
        );
        assert_eq!(
            report.mode.name() == "impact",
            reason == "mapped-additive-diff"
        );
    }
}

#[test]
fn an_unrouted_event_or_an_unknown_diff_sets_every_selector() {
    for (name, diff, reason) in [
        ("schedule", Some("docs/a.md"), "event-not-routed:schedule"),
        (
            "pull_request_target",
            Some("docs/a.md"),
            "event-not-routed:pull_request_target",
        ),
        ("push", None, "no-diff"),
    ] {
        let report = route(&request(json!({"name": name}), diff)).unwrap();
        assert_eq!(
            (&*report.reason, set_selectors(&report)),
            (reason, ALL.to_vec())
        );
    }
}

#[test]
fn a_diff_may_reach_a_limit_but_not_pass_it() {
    for (key, size) in [
        ("max_paths", 2),
        ("max_diff_bytes", "M\tsrc/a\nM\tsrc/b\n".len()),
    ] {
        let mut request = request(json!({}), Some("src/a\nsrc/b"));
        request.impact = edited(SAMPLE_IMPACT, &format!("/limits/{key}"), json!(size));
        assert_eq!(route(&request).unwrap().mode.name(), "impact");
        request.impact = edited(SAMPLE_IMPACT, &format!("/limits/{key}"), json!(size - 1));
        let report = route(&request).unwrap();
        assert_eq!(report.reason, format!("diff-over-limit:{key}"));
        assert_eq!(set_selectors(&report), ALL);
    }
}

#[test]
fn heirs_inherit_at_any_distance_and_in_any_order() {
    let mut request = request(json!({}), Some("src/a.c\nsrc/b.c"));
    request.impact = edited(
        SAMPLE_IMPACT,
        "/selectors/all",
        json!({"inherits": ["docs", "tests"]}),
    );
    let report = route(&request).unwrap();
    let reasons: Vec<&str> = report
        .selector_causes
        .iter()
        .map(|cause| &*cause.reason)
        .collect();
    assert_eq!(
        reasons,
        [
            "Inherits `tests`.",
            "Matches `src/a.c` and 1 more.",
            "Inherits `library`."
        ]
    );
    assert_eq!(report.selector_causes[1].paths, ["src/a.c", "src/b.c"]);
}

#[test]
fn a_live_lane_builds_the_legs_whose_condition_holds() {
    let zips = ["windows.yml/x64", "windows.yml/x64-sycl"];
    assert_eq!(legs(&routed(json!({}), IMPORT_CHECKER)), zips);
    assert_eq!(legs(&routed(json!({}), "toolchains.env")), zips[1..]);
    let labelled = routed(json!({"labels": ["ci: full"]}), "toolchains.env");
    assert_eq!(legs(&labelled), [zips[1], "images.yml/amd64"]);
    assert_eq!(
        legs(&routed(json!({"name": "push"}), IMPORT_CHECKER)).len(),
        4
    );
    assert_eq!(
        legs(&routed(json!({"name": "schedule"}), "")),
        ["macos.yml/arm64"]
    );
    assert_eq!(
        legs(&routed(json!({"name": "workflow_dispatch"}), "")).len(),
        6
    );
}

#[test]
fn no_lane_is_live_for_a_draft_or_in_release_light() {
    for fields in [
        json!({"draft": true, "labels": ["ci: full"]}),
        json!({"head_ref": RELEASE, "author_type": "Bot"}),
    ] {
        let report = routed(fields, IMPORT_CHECKER);
        assert!(report.lanes.iter().all(|lane| !lane.live) && legs(&report).is_empty());
    }
}

#[test]
fn without_lanes_there_are_a_tier_and_selectors() {
    let mut request = request(json!({}), Some("docs/a"));
    request.lanes = None;
    let report = route(&request).unwrap();
    assert_eq!(report.summary, "Light tier, with 1 selector set.");
    assert!(report.legs.is_empty() && report.blind_spots.is_empty());
}

#[test]
fn lanes_of_one_workflow_share_its_key() {
    let mut request = request(json!({"name": "workflow_dispatch"}), None);
    request.lanes = Some(edited(
        SAMPLE_LANES,
        "/lanes/2/workflow",
        json!("images.yml"),
    ));
    let report = serde_json::to_value(route(&request).unwrap()).unwrap();
    assert_eq!(report["legs"]["images.yml"], json!(["amd64", "arm64"]));
    assert_eq!(report["selectors"]["zip"], true);
}
