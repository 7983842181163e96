//! Whether a CCCL pull request may merge, supposing that every job passes.

use fanout_syntax::Verdict;

use crate::report::{CommitTag, MergeVerdict};

const THIRD_PARTY: &str = "the third-party builds";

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
}

pub fn commit_tags(message: &str) -> Vec<CommitTag> {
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

pub fn matrix_runs(tags: &[CommitTag]) -> bool {
    !tags.iter().any(|tag| tag.skips.starts_with("the matrix"))
}

pub fn merge_verdict(tags: Vec<CommitTag>, matrix: Option<MatrixState>) -> MergeVerdict {
    let verdict = matrix.map(|state| state.verdict);
    let mut reasons = Vec::new();
    if matrix.is_some_and(|state| state.has_override) {
        reasons.push("The matrix has an `override`. Empty it before merging.".to_owned());
    }
    if verdict == Some(Verdict::Rejected) {
        reasons.push("CI rejects the matrix. Correct its errors.".to_owned());
    }
    reasons.extend(
        tags.iter()
            .filter(|tag| tag.blocks)
            .map(|CommitTag { tag, skips, .. }| {
                format!("`{tag}` skips {skips}, so the `CI` job fails. Push a commit without it.")
            }),
    );
    let summary = match (reasons.is_empty(), verdict) {
        (false, _) => "The merge is blocked, even if every job passes.",
        (true, Some(Verdict::Unknown)) => {
            "Whether it may merge is unknown, since Fanout cannot read the matrix."
        }
        (true, Some(_)) => "It may merge once its jobs pass.",
        (true, None) => "It may merge once its jobs pass, unless the matrix has an `override`.",
    };
    MergeVerdict {
        blocked: !reasons.is_empty(),
        summary: summary.to_owned(),
        reasons,
        matrix_runs: matrix_runs(&tags),
        tags,
    }
}

/// CCCL's docs ask for more than its `CI` job does.
pub fn merge_note(tags: &[CommitTag]) -> Option<String> {
    let tag = tags
        .iter()
        .find(|tag| !tag.blocks && tag.skips.contains("third-party"))?;
    Some(format!(
        "`{}` does not fail the `CI` job, but CCCL's docs say to remove it before merging.",
        tag.tag
    ))
}
