//! The `gh` commands that gather evidence and start what is missing, for a POSIX shell.

use fanout_syntax::shell_quote;

use crate::files::{CandidateLegs, file_name};
use crate::report::{CutLeg, LegState};

const ACTIONS: &str = "repos/{owner}/{repo}/actions";

/// The commands that start the missing legs. A pending leg needs no other run.
pub(super) fn dispatch(legs: &[CutLeg], sha: &str) -> Vec<String> {
    let lacking = legs
        .iter()
        .filter(|leg| !matches!(leg.state, LegState::Green | LegState::Pending));
    distinct(lacking.map(|leg| {
        let file = shell_quote(file_name(&leg.workflow));
        format!("gh workflow run {file} -f ref={sha}")
    }))
}

pub(super) fn watch(legs: &[CutLeg]) -> Vec<String> {
    let pending = legs.iter().filter(|leg| leg.state == LegState::Pending);
    distinct(
        pending
            .flat_map(|leg| &leg.run)
            .map(|run| format!("gh run watch {run}")),
    )
}

/// GitHub lists at most 1,000 runs for a query, so it asks only for dispatches since the commit was made.
pub(super) fn collect(candidates: &CandidateLegs, sha: &str) -> Vec<String> {
    let files = candidates.workflows.iter();
    let files = distinct(files.map(|workflow| url_segment(file_name(&workflow.file)))).join(" ");
    vec![
        format!(
            "since=$(gh api \"repos/{{owner}}/{{repo}}/commits/{sha}\" --jq .commit.committer.date)\n\
             for file in {files}; do\n  \
               for query in head_sha={sha} \"event=workflow_dispatch&created=%3E%3D$since\"; do\n    \
                 gh api --paginate \"{ACTIONS}/workflows/$file/runs?$query&per_page=100\"\n  \
               done\n\
             done > runs.json"
        ),
        format!(
            "jq -r '.workflow_runs[] | select(.head_sha + .display_title | contains(\"{sha}\")) | .id' runs.json |\n  \
               sort -u | while read -r id; do\n    \
                 gh api --paginate \"{ACTIONS}/runs/$id/jobs?per_page=100\"\n  \
               done > jobs.json"
        ),
    ]
}

/// Percent-encodes a name. The characters that it keeps are safe in a shell too.
fn url_segment(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}

fn distinct(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for line in lines {
        if !kept.contains(&line) {
            kept.push(line);
        }
    }
    kept
}
