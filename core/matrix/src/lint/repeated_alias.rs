//! One alias on two versions, as when a new toolkit takes `13.X` and the old one keeps it.

use fanout_syntax::{Code, excerpt};
use rustc_hash::FxHashMap;

use super::findings::{Finding, Findings};
use crate::matrix::{DefinitionTable, Version};
use crate::workspace::Workspace;

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    check_versions(&workspace.matrix.toolkits, findings);
    workspace
        .matrix
        .hosts
        .iter()
        .for_each(|family| check_versions(&family.versions, findings));
}

fn check_versions(versions: &DefinitionTable<Version>, findings: &mut Findings) {
    let mut holders = FxHashMap::default();
    for version in versions.iter() {
        for alias in version.aliases.iter().flatten() {
            let name = alias.value.to_text();
            let (first, first_span) = *holders
                .entry(name.clone())
                .or_insert((&version.key, alias.span));
            if *first == version.key {
                continue;
            }
            // Either may be the one that was just added.
            for (span, other) in [(first_span, alias.span), (alias.span, first_span)] {
                findings.add_related(Code::RepeatedAlias, span, (other, "also here"), || {
                    let message = format!(
                        "the alias {} is on both {} and {}",
                        excerpt(&name),
                        excerpt(first),
                        excerpt(&version.key)
                    );
                    Finding {
                        message,
                        help: format!(
                            "Keep it on one of them. For now it means {}.",
                            excerpt(first)
                        ),
                        fix: None,
                    }
                });
            }
        }
    }
}
