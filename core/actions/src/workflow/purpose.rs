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
    /// It only works out what other jobs are to do.
    Planning,
}

const CHECK_WORDS: &str = "test tests testing e2e lint";
/// A job of any kind may check something, so these do not outweigh the name of its workflow.
const VAGUE_WORDS: &str = "check checks";
const RELEASE_WORDS: &str = "deploy publish upload";
/// These name a release only in a workflow's name, since a job may build in release mode.
const PIPELINE_WORDS: &str = "release releases releasing cd publishing deployment";
const HOUSEKEEPING_WORDS: &str = "label labels labeler labeller stale triage backport bot notify \
    notification sync mirror bump update autoupdate cleanup cache caches warm scan scanning scanner \
    scorecard scorecards codeql audit rebase conflicts submission supply";
const PLANNING_WORDS: &str = "changes plan prepare setup";
const RELEASE_SCOPES: [&str; 5] = ["contents", "deployments", "id-token", "packages", "pages"];
const HOUSEKEEPING_SCOPES: [&str; 4] = ["contents", "issues", "pull-requests", "security-events"];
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
        let names_release =
            |names: &str| has_word(names, RELEASE_WORDS) || has_word(names, PIPELINE_WORDS);
        let is_check = has_word(&own, CHECK_WORDS)
            || (has_word(&own, VAGUE_WORDS) && !has_word(&workflow, HOUSEKEEPING_WORDS));
        let is_needed = || {
            self.jobs
                .iter()
                .flat_map(|other| &other.needs)
                .any(|parent| self.jobs[parent.0].id == job.id)
        };
        if has_word(&own, RELEASE_WORDS)
            || names_release(&workflow)
            || (!is_check && (job.get("environment").is_some() || has_word(&own, "push")))
            || (!is_check && names_release(&own) && may_write(&RELEASE_SCOPES))
        {
            Purpose::Release
        } else if is_check && !has_word(&own, HOUSEKEEPING_WORDS) {
            Purpose::Check
        } else if has_word(&own, PLANNING_WORDS) && is_needed() {
            Purpose::Planning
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
