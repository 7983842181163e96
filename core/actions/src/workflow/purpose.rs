//! What a job is for, as far as its names, permissions and steps tell.

use fanout_syntax::Node;

use super::{DeclaredJob, WorkflowFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It builds or tests the code. A job is taken to do so unless something says otherwise.
    Check,
    /// It deploys or publishes, which a pull request is not meant to do.
    Release,
    /// A bot, a labeller, a scanner or a cache warmer.
    Housekeeping,
}

const CHECK_WORDS: &str = "test tests testing e2e lint check checks";
const RELEASE_WORDS: &str = "deploy publish upload";
/// These name a release only in a workflow's name, since a job may build in release mode.
const PIPELINE_WORDS: &str = "release releases releasing cd publishing deployment";
const HOUSEKEEPING_WORDS: &str = "label labels labeler labeller stale triage backport bot notify \
    notification sync mirror bump update autoupdate cleanup cache caches warm scan scanning scanner \
    scorecard scorecards codeql audit";
const RELEASE_SCOPES: [&str; 5] = ["contents", "deployments", "id-token", "packages", "pages"];
const HOUSEKEEPING_SCOPES: [&str; 3] = ["issues", "pull-requests", "security-events"];
/// Programs that only talk to a service, or print.
const MESSENGERS: [&str; 3] = ["gh", "curl", "echo"];

impl WorkflowFile {
    pub(crate) fn purpose(&self, job: &DeclaredJob) -> Purpose {
        let own = format!("{} {}", job.id, text(job.get("name")));
        let workflow = format!("{} {}", self.file_name, text(self.get("name")));
        let permissions = job.get("permissions").or(self.get("permissions"));
        let may_write = |scopes: &[&str]| {
            let writes = |scope: &&str| text(permissions.and_then(|all| all.get(scope))) == "write";
            text(permissions) == "write-all" || scopes.iter().any(writes)
        };
        if has_word(&own, CHECK_WORDS) && !has_word(&own, HOUSEKEEPING_WORDS) {
            Purpose::Check
        } else if job.get("environment").is_some()
            || has_word(&own, RELEASE_WORDS)
            || has_word(&workflow, RELEASE_WORDS)
            || has_word(&workflow, PIPELINE_WORDS)
            || (has_word(&own, PIPELINE_WORDS) && may_write(&RELEASE_SCOPES))
        {
            Purpose::Release
        } else if has_word(&own, HOUSEKEEPING_WORDS)
            || has_word(&workflow, HOUSEKEEPING_WORDS)
            || (job.uses.is_none() && may_write(&HOUSEKEEPING_SCOPES) && !has_word(&workflow, "ci"))
            || never_sees_the_code(job.steps())
        {
            Purpose::Housekeeping
        } else {
            Purpose::Check
        }
    }
}

fn text(node: Option<&Node>) -> &str {
    node.and_then(Node::as_text).unwrap_or_default()
}

fn has_word(names: &str, words: &str) -> bool {
    let mut written = names.split(|c: char| !c.is_ascii_alphanumeric());
    written.any(|one| {
        words
            .split_whitespace()
            .any(|word| one.eq_ignore_ascii_case(word))
    })
}

/// Whether the steps neither fetch the code or a build of it, nor run a program of their own.
fn never_sees_the_code(steps: &[Node]) -> bool {
    let is_blind = |step: &Node| {
        let (action, script) = (text(step.get("uses")), text(step.get("run")));
        let program = script.split_whitespace().next();
        !action.starts_with("./")
            && !has_word(action, "checkout download")
            && program.is_none_or(|program| MESSENGERS.contains(&program))
    };
    !steps.is_empty() && steps.iter().all(is_blind)
}
