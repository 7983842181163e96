//! Which tier an event is in. The first rule that matches wins.

use crate::files::{GateEvent, Lanes, TierRules};
use crate::glob::any_matches;
use crate::paths::leaves_repository;
use crate::report::Tier;
use crate::words::quoted;

const TIER_FILE: &str = ".github/ci-tier.json";

/// `paths` has each renamed file under its new name alone, and is none when the diff is unknown.
pub(super) fn decide(
    event: &GateEvent,
    rules: &TierRules,
    lanes: &Lanes,
    paths: Option<&[&str]>,
) -> (Tier, String) {
    if let Some(reason) = full_reason(event, rules) {
        return (Tier::Full, reason);
    }
    let (full, cut) = (quoted(&rules.full_label), quoted(&rules.cut_label));
    let light_reason = if !is_release_branch(event, rules) {
        format!("A pull request from this repository, without the label {full}.")
    } else if let Some(doubt) = distrust(event, lanes, paths.unwrap_or_default()) {
        format!("A release branch that is not trusted: {doubt}.")
    } else if event.has_label(&rules.cut_label) {
        return (
            Tier::Full,
            format!("The release pull request has the label {cut}."),
        );
    } else {
        return (
            Tier::ReleaseLight,
            format!("The release pull request, without the label {cut}."),
        );
    };
    match full_path_reason(rules, paths) {
        Some(reason) => (Tier::Full, reason),
        None => (Tier::Light, light_reason),
    }
}

fn full_path_reason(rules: &TierRules, paths: Option<&[&str]>) -> Option<String> {
    let patterns = rules.full_paths.as_ref()?;
    let Some(paths) = paths else {
        return Some("The diff is unknown, so it may touch `full_paths`.".to_owned());
    };
    if paths.contains(&TIER_FILE) {
        return Some(format!(
            "The diff changes `{TIER_FILE}`, which holds `full_paths`."
        ));
    }
    let path = paths.iter().find(|path| any_matches(patterns, path))?;
    Some(format!("The path {} matches `full_paths`.", quoted(path)))
}

pub(super) fn cut_is_due(event: &GateEvent, rules: &TierRules) -> bool {
    is_release_branch(event, rules) && event.has_label(&rules.cut_label)
}

fn is_release_branch(event: &GateEvent, rules: &TierRules) -> bool {
    event.head_ref.starts_with(&rules.release_ref_prefix)
}

fn full_reason(event: &GateEvent, rules: &TierRules) -> Option<String> {
    Some(if !event.is_pull_request() {
        format!("The event {} is not a pull request.", quoted(&event.name))
    } else if event.head_repository.is_empty() {
        "The pull request names no head repository, so it counts as a fork.".to_owned()
    } else if event.head_repository != event.repository {
        format!(
            "The pull request comes from the fork {}.",
            quoted(&event.head_repository)
        )
    } else if event.has_label(&rules.full_label) {
        format!(
            "The pull request has the label {}.",
            quoted(&rules.full_label)
        )
    } else {
        return None;
    })
}

/// Why a pull request from a release branch is not the trusted one.
fn distrust(event: &GateEvent, lanes: &Lanes, paths: &[&str]) -> Option<String> {
    if event.author_type == "Bot" || event.author.ends_with("[bot]") {
        return None;
    }
    if !lanes.release_maintainers.contains(&event.author) {
        let author = quoted(&event.author);
        return Some(format!(
            "{author} is neither a bot nor one of `release_maintainers`"
        ));
    }
    if paths.is_empty() {
        return Some("a maintainer needs a diff that is not empty".to_owned());
    }
    let inside = |path: &str| any_matches(&lanes.release_paths, path) && !leaves_repository(path);
    let outside = paths.iter().find(|path| !inside(path))?;
    Some(format!("{} is outside `release_paths`", quoted(outside)))
}
