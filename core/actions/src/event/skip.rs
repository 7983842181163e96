//! The words in a commit's message that keep GitHub from starting workflows.

const MARKERS: [&str; 5] = [
    "[skip ci]",
    "[ci skip]",
    "[no ci]",
    "[skip actions]",
    "[actions skip]",
];
const TRAILER: &str = "skip-checks: true";

/// What in a head commit's message stops every `push` and `pull_request` workflow, if anything does.
pub fn skip_marker(message: &str) -> Option<&'static str> {
    let message = message.to_ascii_lowercase();
    let marker = MARKERS.into_iter().find(|marker| message.contains(marker));
    // A trailer stands in the last paragraph, which is never the subject.
    let lines: Vec<_> = message.trim().lines().map(str::trim).collect();
    let is_trailer = |line: &&str| line.strip_prefix("skip-checks:").map(str::trim) == Some("true");
    let last_break = lines.iter().rposition(|line| line.is_empty());
    let has_trailer = last_break.is_some_and(|at| lines[at..].iter().any(is_trailer));
    marker.or(has_trailer.then_some(TRAILER))
}
