//! Whether a CCCL pull request may merge, supposing that every job passes.

use fanout_syntax::Verdict;

use crate::report::{CommitTag, MergeVerdict};
use crate::words::quoted;

const THIRD_PARTY: &str = "the third-party builds";
const UNKNOWN: &str = "Whether it may merge is unknown.";

/// Each tag, what it skips, and whether the `CI` job then fails.
pub const COMMIT_TAGS: [(&str, &str, bool); 11] = [
    ("[skip-matrix]", "the matrix", true),
    ("[skip-vdc]", "the devcontainer checks", true),
    ("[skip-docs]", "the docs build", true),
    (
        "[bench-only]",
        "the matrix, the devcontainer checks, the docs build and the third-party builds",
        true,
    ),
    ("[skip-tpt]", THIRD_PARTY, false),
    ("[skip-third-party-testing]", THIRD_PARTY, false),
    ("[skip-rapids]", "the third-party build of RAPIDS", false),
    ("[skip-matx]", "the third-party build of MatX", false),
    ("[skip-pytorch]", "the third-party build of PyTorch", false),
    ("[skip-sass-diff]", "the SASS comparison", false),
    (
        "[skip-compile-time-bench]",
        "the compile-time comparison",
        false,
    ),
];

/// What the matrix adds to the verdict.
#[derive(Clone, Copy, Debug)]
pub struct MatrixState {
    pub has_override: bool,
    pub verdict: Verdict,
    /// Whether a pull request still builds third-party projects in the matrix's generation.
    pub has_third_party_builds: bool,
}

fn tags_in(message: &str) -> Vec<CommitTag> {
    let message = message.to_ascii_lowercase();
    let found = COMMIT_TAGS.iter().filter(|tag| message.contains(tag.0));
    found
        .map(|&(tag, skips, blocks)| CommitTag {
            tag: tag.to_owned(),
            skips: skips.to_owned(),
            blocks,
        })
        .collect()
}

/// Whether no tag of the commit message skips the matrix.
pub fn matrix_runs(message: &str) -> bool {
    !tags_in(message)
        .iter()
        .any(|tag| tag.skips.starts_with("the matrix"))
}

fn skips_only_third_parties(tag: &CommitTag) -> bool {
    !tag.blocks && tag.skips.contains("third-party")
}

/// `message` is the head commit's, and `paths` are those that the pull request changes.
pub fn merge_verdict(message: &str, paths: &[&str], matrix: Option<MatrixState>) -> MergeVerdict {
    let mut tags = tags_in(message);
    if matrix.is_some_and(|matrix| !matrix.has_third_party_builds) {
        tags.retain(|tag| !skips_only_third_parties(tag));
        for tag in &mut tags {
            tag.skips = tag.skips.replace(
                ", the docs build and the third-party builds",
                " and the docs build",
            );
        }
    }
    let (blocks, doubts) = (blocks(&tags, paths, matrix), doubts(paths, matrix));
    let summary = match matrix {
        _ if !blocks.is_empty() => "The merge is blocked, even if every job passes.",
        _ if !doubts.is_empty() => UNKNOWN,
        Some(_) => "It may merge once its jobs pass.",
        None => "It may merge once its jobs pass, unless the matrix has an `override`.",
    };
    MergeVerdict {
        blocked: !blocks.is_empty(),
        unknown: blocks.is_empty() && !doubts.is_empty(),
        summary: summary.to_owned(),
        reasons: [blocks, doubts].concat(),
        matrix_runs: matrix_runs(message),
        tags,
    }
}

/// Without the changed paths, a merge that nothing else blocks is in doubt.
pub fn doubt_unseen_paths(verdict: &mut MergeVerdict) {
    if !verdict.blocked {
        verdict.unknown = true;
        verdict.summary = UNKNOWN.to_owned();
        verdict.reasons.push(
            "Give the changed paths: a change under `.branch_notes/` or to `ci/bench.yaml` can block it.".to_owned(),
        );
    }
}

fn blocks(tags: &[CommitTag], paths: &[&str], matrix: Option<MatrixState>) -> Vec<String> {
    let mut reasons = Vec::new();
    if matrix.is_some_and(|matrix| matrix.has_override) {
        reasons.push("The matrix has an `override`. Empty it before merging.".to_owned());
    }
    if matrix.is_some_and(|matrix| matrix.verdict == Verdict::Rejected) {
        reasons.push("CI rejects the matrix. Correct its errors.".to_owned());
    }
    for CommitTag { tag, skips, .. } in tags.iter().filter(|tag| tag.blocks) {
        reasons.push(format!(
            "`{tag}` skips {skips}, so the `CI` job fails. Push a commit without it."
        ));
    }
    if let Some(path) = paths.iter().find(|path| path.starts_with(".branch_notes/")) {
        reasons.push(format!(
            "{} is under `.branch_notes/`, so the `CI` job fails. Undo every change there.",
            quoted(path)
        ));
    }
    reasons
}

fn doubts(paths: &[&str], matrix: Option<MatrixState>) -> Vec<String> {
    let bench = paths.contains(&"ci/bench.yaml").then_some(
        "The `CI` job fails while `ci/bench.yaml` differs from its template, and a path does not tell that. Reset it before merging.",
    );
    let matrix = matrix.filter(|matrix| matrix.verdict == Verdict::Unknown);
    let matrix = matrix.map(|_| "Fanout cannot tell whether CI accepts the matrix.");
    bench.into_iter().chain(matrix).map(str::to_owned).collect()
}

/// What to know about a tag that skips third-party builds.
pub fn merge_note(message: &str, matrix: Option<MatrixState>) -> Option<String> {
    let CommitTag { tag, .. } = tags_in(message)
        .into_iter()
        .find(skips_only_third_parties)?;
    Some(
        if matrix.is_none_or(|matrix| matrix.has_third_party_builds) {
            format!(
                "`{tag}` does not fail the `CI` job, but CCCL's docs say to remove it before merging."
            )
        } else {
            format!(
                "`{tag}` does nothing: with this matrix, pull requests have no third-party builds."
            )
        },
    )
}
