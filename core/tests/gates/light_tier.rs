//! What takes a pull request out of the light tier, and what it may do within it.

use fanout_core::route;
use fanout_gates::{IMPORT_CHECKER, SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_TIER, SAMPLE_TIER_BEFORE};
use serde_json::json;

use crate::support::*;

#[test]
fn full_paths_ask_for_the_full_tier() {
    for (diff, tier) in [
        (Some("docs/a\nsrc/safe_run.c"), "full"),
        (Some(".github/ci-tier.json"), "full"),
        (None, "full"),
        (Some("R100\tdocs/a\tsrc/safe_a.c"), "full"),
        (Some("R100\tsrc/safe_a.c\tdocs/a"), "light"),
        (Some("src/a.c"), "light"),
        (Some(""), "light"),
    ] {
        let mut request = request(json!({}), diff);
        assert_eq!(route(&request).unwrap().tier.name(), "light");
        request.tier = edited(SAMPLE_TIER, "/full_paths", json!(["src/safe_*.c"]));
        assert_eq!(route(&request).unwrap().tier.name(), tier, "{diff:?}");
        request.event = event(json!({"head_ref": "release-please--a", "author_type": "Bot"}));
        assert_eq!(route(&request).unwrap().tier.name(), "release-light");
    }
}

#[test]
fn a_full_only_lane_needs_one_of_its_own_selectors() {
    let live = |tier, diff| {
        let mut request = request(json!({}), Some(diff));
        request.tier = tier;
        let lanes = route(&request).unwrap().lanes;
        [lanes[0].live, lanes[1].live]
    };
    let for_docs = || edited(SAMPLE_TIER, "/own_input_lanes/0/selectors", json!(["docs"]));
    assert_eq!(live(for_docs(), IMPORT_CHECKER), [false, false]);
    assert_eq!(live(for_docs(), "docs/a.md"), [true, false]);
    let images_are_light = edited(SAMPLE_TIER_BEFORE, "/full_only", json!(["Windows Zips"]));
    assert_eq!(live(images_are_light, IMPORT_CHECKER), [false, true]);
}

#[test]
fn a_rename_is_one_record_against_the_limit() {
    let mut request = request(json!({}), Some("R100\tdocs/a\tdocs/b"));
    request.impact = edited(SAMPLE_IMPACT, "/limits/max_paths", json!(1));
    assert_eq!(route(&request).unwrap().reason, "non-additive-change:R100");
}

#[test]
fn a_draft_says_so_and_never_merges() {
    let mut request = request(json!({"draft": true}), Some(IMPORT_CHECKER));
    request.results = Some(file(json!({"Release Check": "success"})));
    let report = route(&request).unwrap();
    assert_eq!(report.may_merge, Some(false));
    assert!(report.summary.starts_with("Draft: "));
    assert_mentions(report.merge_notice().unwrap(), &["draft"]);
}

#[test]
fn the_merge_is_called_allowed_only_when_every_context_is_listed() {
    let mut request = request(json!({}), Some("docs/a"));
    request.results = Some(file(json!({"Release Check": "success"})));
    let mut notice = |listed| {
        request.lanes = Some(edited(SAMPLE_LANES, "/required_contexts", listed));
        route(&request).unwrap().merge_notice().unwrap()
    };
    assert!(notice(json!(null)).starts_with("The contexts known here pass."));
    assert_mentions(notice(json!(["Release Check"])), &["allow the merge"]);
    assert_mentions(notice(json!(["Lint"])), &["block the merge"]);
}

#[test]
fn a_misspelt_selector_is_called_undefined_where_it_is_used() {
    let mut request = request(json!({}), Some(IMPORT_CHECKER));
    request.lanes = Some(edited(
        SAMPLE_LANES,
        "/lanes/0/legs/0/on/pull_request",
        json!(["zap"]),
    ));
    request.tier = edited(SAMPLE_TIER, "/own_input_lanes/0/selectors", json!(["zop"]));
    let report = route(&request).unwrap();
    assert_mentions(&report.lanes[0].reason, &["`zop` (undefined)"]);
    assert_mentions(&report.lanes[0].legs[0].reason, &["`zap` (undefined)"]);
    assert_eq!(
        report.grid.rows[0].cells[0].label(),
        "never (zap undefined)"
    );
}
