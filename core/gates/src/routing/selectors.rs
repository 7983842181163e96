//! Which selectors a diff sets. The first rule that matches wins.

use fanout_syntax::counted;

use crate::files::{GateEvent, ImpactRules, Selector};
use crate::glob::any_matches;
use crate::paths::{ChangedPaths, leaves_repository};
use crate::report::{SelectorCause, SelectorMode};
use crate::words::{first_of, quoted};

const PATHS_SHOWN: usize = 20;

pub(super) struct SelectorChoice {
    pub mode: SelectorMode,
    pub code: String,
    pub reason: String,
    /// By the index of the selector; none where it is not set.
    pub causes: Vec<Option<SelectorCause>>,
}

/// Which selectors are set whatever the paths are.
#[derive(Clone, Copy, PartialEq)]
enum ForcedSelectors {
    All,
    Ordinary,
    None,
}

/// Why the mode was chosen, as a code and as a sentence.
type ModeReason = (String, String);

/// `paths` are the diff's, sorted.
pub(super) fn select(
    event: &GateEvent,
    impact: &ImpactRules,
    diff: Option<&ChangedPaths>,
    paths: &[&str],
) -> SelectorChoice {
    let (fallback, (code, reason)) = if let Some(reason) =
        why_all_are_set(event, impact, diff, paths)
    {
        (ForcedSelectors::All, reason)
    } else if let Some(reason) = diff.and_then(|diff| why_ordinary_are_set(impact, diff, paths)) {
        (ForcedSelectors::Ordinary, reason)
    } else {
        let reason = "The diff only adds or modifies known paths, so they choose the selectors.";
        (
            ForcedSelectors::None,
            ("mapped-additive-diff".to_owned(), reason.to_owned()),
        )
    };
    let mut causes = vec![None; impact.selectors.len()];
    for &at in &impact.parents_first {
        causes[at] = cause(&impact.selectors[at], fallback, paths, &causes);
    }
    let (mode, effect) = match fallback {
        ForcedSelectors::All => (SelectorMode::Full, ", so every selector is set."),
        ForcedSelectors::Ordinary => (
            SelectorMode::Full,
            ", so every selector is set but those with `own_paths_only`, which need a matching path.",
        ),
        ForcedSelectors::None => (SelectorMode::Impact, ""),
    };
    SelectorChoice {
        mode,
        code,
        reason: reason + effect,
        causes,
    }
}

/// Why the paths say nothing at all.
fn why_all_are_set(
    event: &GateEvent,
    impact: &ImpactRules,
    diff: Option<&ChangedPaths>,
    paths: &[&str],
) -> Option<ModeReason> {
    if !matches!(event.name.as_str(), "pull_request" | "push") {
        let reason = format!(
            "The event {} is not routed by its diff",
            quoted(&event.name)
        );
        return Some((format!("event-not-routed:{}", event.name), reason));
    }
    let Some(diff) = diff else {
        return Some(("no-diff".to_owned(), "No diff was given".to_owned()));
    };
    for (key, limit, size, unit) in [
        (
            "max_diff_bytes",
            impact.max_diff_bytes,
            diff.name_status_bytes(),
            "byte",
        ),
        (
            "max_paths",
            impact.max_paths,
            diff.new_paths().len(),
            "path",
        ),
    ] {
        if size as u64 > limit {
            let reason = format!(
                "The diff lists {}, past `{key}` ({limit})",
                counted(size, unit)
            );
            return Some((format!("diff-over-limit:{key}"), reason));
        }
    }
    let path = paths.iter().find(|path| leaves_repository(path))?;
    let reason = format!(
        "The path {} is absolute or has a `..` segment",
        quoted(path)
    );
    Some((format!("unsafe-path:{path}"), reason))
}

/// Why the paths cannot be trusted to name all that the change affects.
fn why_ordinary_are_set(
    impact: &ImpactRules,
    diff: &ChangedPaths,
    paths: &[&str],
) -> Option<ModeReason> {
    if paths.is_empty() {
        return Some(("empty-diff".to_owned(), "The diff is empty".to_owned()));
    }
    if let Some(change) = diff
        .changes
        .iter()
        .find(|change| !matches!(&*change.status, "A" | "M"))
    {
        let (status, path) = (&change.status, quoted(&change.path));
        let reason = format!("The path {path} has the status {status}, not added or modified");
        return Some((format!("non-additive-change:{status}"), reason));
    }
    if let Some(path) = paths.iter().find(|path| !is_known(impact, path)) {
        let reason = format!(
            "The path {} is outside `known_files` and `known_prefixes`",
            quoted(path)
        );
        return Some((format!("unknown-path:{path}"), reason));
    }
    let path = paths
        .iter()
        .find(|path| any_matches(&impact.full_patterns, path))?;
    let reason = format!("The path {} matches `full_patterns`", quoted(path));
    Some((format!("global-ci-input:{path}"), reason))
}

fn is_known(impact: &ImpactRules, path: &str) -> bool {
    impact.known_files.iter().any(|file| file == path)
        || impact
            .known_prefixes
            .iter()
            .any(|prefix| path.starts_with(prefix))
}

fn cause(
    selector: &Selector,
    fallback: ForcedSelectors,
    paths: &[&str],
    causes: &[Option<SelectorCause>],
) -> Option<SelectorCause> {
    let mut matching = paths.to_vec();
    matching
        .retain(|path| fallback != ForcedSelectors::All && any_matches(&selector.patterns, path));
    let forced = fallback == ForcedSelectors::All
        || (fallback == ForcedSelectors::Ordinary && !selector.own_paths_only);
    let reason = match matching.first() {
        Some(path) => format!("Matches {}.", first_of(path, matching.len())),
        None if forced => "Set by the full mode.".to_owned(),
        None => {
            let parent = selector
                .parents
                .iter()
                .find_map(|&at| causes[at].as_ref())?;
            format!("Inherits `{}`.", parent.selector)
        }
    };
    Some(SelectorCause {
        selector: selector.name.clone(),
        reason,
        paths: matching
            .iter()
            .take(PATHS_SHOWN)
            .map(|&path| path.to_owned())
            .collect(),
        path_count: matching.len(),
    })
}
