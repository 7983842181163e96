//! One cause gets one message, at the cause, with a count of the entries that it affects.

use fanout_syntax::{Code, Diagnostic, Node, Order, Span, limits, sort_distinct, thousands};
use rustc_hash::FxHashMap;

use super::findings::Findings;
use super::in_checkout::merge_missing_devcontainers;
use super::missing_name::{missing_name, misspelt_definition};
use crate::matrix::{EXCLUDE, OVERRIDE, Workflow};
use crate::workspace::{SAMPLE_ID, Workspace};

/// From this many entries on, the same words point to a changed definition and not to a slip in each.
const MANY_ENTRIES: usize = 4;
/// How many of the affected places a message shows.
const PLACES_SHOWN: usize = 3;

/// The codes that a change to one definition, default, exclusion or script can give to many entries.
const FROM_DEFINITIONS: [Code; 21] = [
    Code::UnknownTag,
    Code::MissingTag,
    Code::UnknownJob,
    Code::UnknownProject,
    Code::UnknownToolkit,
    Code::UnknownCompiler,
    Code::UnknownDeviceCompiler,
    Code::UnknownGpu,
    Code::NoCommonStd,
    Code::ProducerConflict,
    Code::CodegenTarget,
    Code::UnsupportedStd,
    Code::NoJobs,
    Code::UnsupportedSm,
    Code::SmCannotRun,
    Code::HostTooNew,
    Code::ClangCudaHost,
    Code::ForeignJob,
    Code::RefusedTag,
    Code::MissingScript,
    Code::ScriptNotExecutable,
];

#[derive(PartialEq, Eq, Hash)]
enum SharedCause {
    /// A lint has named the definition at fault.
    Definition(Span),
    /// A name with no definition, whether entries, defaults or other definitions use it.
    MissingName(String),
    /// The same message, about the same related place if it has one.
    SameWords(String, Option<Span>),
}

/// The findings in the order of the texts. `workflows` are those that were checked.
pub(super) fn merge_by_cause<'a>(
    workspace: &Workspace,
    workflows: impl Iterator<Item = &'a Workflow>,
    mut findings: Findings,
) -> Vec<Diagnostic> {
    merge_missing_devcontainers(workspace, &mut findings);
    let Findings {
        mut all, causes, ..
    } = findings;
    sort_distinct(&mut all);
    let mut entries: Vec<_> = workflows
        .filter(|workflow| &*workflow.name != EXCLUDE)
        .flat_map(|workflow| workflow.node.as_list().unwrap_or_default())
        .collect();
    entries.order_by_key(|entry| entry.span);
    let entry_at = |span: Span| {
        let after = entries.partition_point(|entry| {
            (entry.span.source, entry.span.start) <= (span.source, span.start)
        });
        entries[..after]
            .last()
            .map(|entry| entry.span)
            .filter(|entry| entry.contains(span))
    };
    // The author of an override wants each message at the entry that is being tried.
    let in_override = |span| {
        workspace
            .workflow(OVERRIDE)
            .is_some_and(|workflow| workflow.node.span.contains(span))
    };

    let mut merged = Vec::new();
    let mut groups = FxHashMap::<_, Vec<Diagnostic>>::default();
    for mut found in all {
        // Each safe fix must stay with its own place, to be applied there.
        let stays = found.fix.as_ref().is_some_and(|fix| fix.safe) || in_override(found.span);
        let name = missing_name(&workspace.matrix, &found).map(String::from);
        let is_shared = name.is_some() || entry_at(found.span).is_some();
        if stays || !FROM_DEFINITIONS.contains(&found.code) || !is_shared {
            count_users_of_default(workspace, &entries, &mut found);
            merged.push(found);
            continue;
        }
        let cause = match (causes.get(&(found.code, found.span)), name) {
            (Some(&definition), _) => SharedCause::Definition(definition),
            (None, Some(name)) => SharedCause::MissingName(name),
            (None, None) => SharedCause::SameWords(
                found.message.clone(),
                found.related.first().map(|(span, _)| *span),
            ),
        };
        groups.entry((found.code, cause)).or_default().push(found);
    }
    for ((code, cause), mut group) in groups {
        let mut affected = Vec::new();
        for found in &group {
            match entry_at(found.span) {
                Some(entry) => affected.push(entry),
                None => affected.extend(users_of_default(workspace, &entries, found.span)),
            }
        }
        affected.order_by(Ord::cmp);
        affected.dedup();
        match cause {
            SharedCause::Definition(span) if affected.len() > 1 => {
                merged.push(as_one(workspace, &group, Some(span), affected.len()))
            }
            SharedCause::SameWords(_, span) if affected.len() >= MANY_ENTRIES => {
                merged.push(as_one(workspace, &group, span, affected.len()))
            }
            SharedCause::MissingName(name) if affected.len() >= MANY_ENTRIES && group.len() > 1 => {
                // An exclusion that names it is one more symptom.
                merged.retain(|other| {
                    other.code != Code::DeadExclusion
                        || missing_name(&workspace.matrix, other) != Some(name.as_str())
                });
                let mut one = match misspelt_definition(workspace, code, &name) {
                    Some((span, help)) => Diagnostic {
                        help,
                        ..as_one(workspace, &group, Some(span), affected.len())
                    },
                    // So many entries do not share a slip, and the nearest name may be quite another thing.
                    None if code == Code::UnknownGpu => Diagnostic {
                        help: "Put it back under `gpus`, or move each entry to a pool with the SM that it needs.".into(),
                        ..as_one(workspace, &group, None, affected.len())
                    },
                    None => as_one(workspace, &group, None, affected.len()),
                };
                // If the definition was removed on purpose, each use is a line to edit.
                let uses = group.iter().filter(|found| found.span != one.span);
                one.related = uses.map(|found| (found.span, "used here".into())).collect();
                merged.push(one);
            }
            _ => {
                for found in &mut group {
                    count_users_of_default(workspace, &entries, found);
                }
                merged.append(&mut group)
            }
        }
    }
    sort_distinct(&mut merged);
    merged
}

/// Stands at the definition, or else at the first place. A fix would mend one entry only, so it has none.
fn as_one(
    workspace: &Workspace,
    group: &[Diagnostic],
    definition: Option<Span>,
    entries: usize,
) -> Diagnostic {
    let first = &group[0];
    let span = definition
        .filter(|span| span.source != SAMPLE_ID)
        .unwrap_or(first.span);
    let limit = if first.is_error() {
        limits::ERRORS
    } else {
        limits::FINDINGS
    };
    let others = if group.iter().all(|found| found.message == first.message) {
        ""
    } else {
        ", and the like"
    };
    let bound = if group.len() < limit { "" } else { "at least " };
    let message = format!(
        "{}{others} ({bound}{})",
        first.message,
        counted_entries(entries)
    );
    let mut lines = vec![workspace.line(span)];
    let is_on_new_line = |found: &&Diagnostic| {
        let line = workspace.line(found.span);
        let is_new = !lines.contains(&line);
        lines.extend(is_new.then_some(line));
        is_new
    };
    let places = group.iter().filter(is_on_new_line).take(PLACES_SHOWN);
    Diagnostic {
        related: places
            .map(|found| (found.span, "one of the entries".into()))
            .collect(),
        ..Diagnostic::new(first.code, span, message, &first.help)
    }
}

/// A mistake in a tag's default affects each entry that leaves the tag out.
fn users_of_default(workspace: &Workspace, entries: &[&Node], span: Span) -> Vec<Span> {
    let mut tags = workspace.matrix.tags.iter();
    let Some(tag) = tags.find(|tag| {
        tag.default
            .as_ref()
            .is_some_and(|default| default.span.contains(span))
    }) else {
        return Vec::new();
    };
    let users = entries.iter().filter(|entry| entry.get(&tag.key).is_none());
    users.map(|entry| entry.span).collect()
}

fn count_users_of_default(workspace: &Workspace, entries: &[&Node], found: &mut Diagnostic) {
    let users = users_of_default(workspace, entries, found.span).len();
    if users > 1 {
        found.message += &format!(" ({})", counted_entries(users));
    }
}

fn counted_entries(count: usize) -> String {
    format!("{} entries", thousands(count))
}
