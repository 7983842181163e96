//! A `concurrency` group that a called workflow shares with its caller, or one pull request with
//! the next.

use fanout_syntax::{Code, Diagnostic, Node, excerpt};

use crate::datum::{Datum, Record};
use crate::expression::{Contexts, Template};
use crate::folder::WorkflowFolder;
use crate::limits::Effort;
use crate::merge::IN_STEP;
use crate::workflow::{EventTrigger, Purpose, WorkflowFile};

pub(super) fn check(
    folder: &WorkflowFolder,
    file: &WorkflowFile,
    effort: &Effort,
) -> Vec<Diagnostic> {
    let mut found = Vec::from_iter(with_caller(folder, file));
    let is_for_commits = |trigger: &&EventTrigger| {
        let types = trigger.types.as_ref();
        matches!(&*trigger.event, "pull_request" | "pull_request_target")
            && types.is_none_or(|types| types.names.iter().any(|name| name == "synchronize"))
    };
    for trigger in file.triggers.iter().filter(is_for_commits) {
        let contexts = Contexts::unknown(effort).with("github", in_every_run(file, trigger));
        // A job that deploys may be meant to take turns, and one with an `if` may not run here.
        let jobs = (file.jobs.iter())
            .filter(|job| file.purpose(job) != Purpose::Release && job.condition.is_none());
        let settings = jobs
            .filter_map(|job| job.get("concurrency"))
            .chain(file.get("concurrency"));
        found.extend(settings.filter_map(|setting| across_pull_requests(file, setting, &contexts)));
    }
    found
}

fn group(setting: Option<&Node>) -> Option<&Node> {
    setting.map(|setting| setting.get("group").unwrap_or(setting))
}

fn with_caller(folder: &WorkflowFolder, file: &WorkflowFile) -> Option<Diagnostic> {
    let spelling = |node: &Node| Some(node.as_text()?.replace([' ', '\n'], "").to_lowercase());
    let own = group(file.get("concurrency"))?;
    // A called workflow has inputs of its own, and all of `github` from its caller.
    let name = spelling(own).filter(|name| !name.contains("inputs."))?;
    let (caller, theirs) = folder.files.iter().find_map(|caller| {
        let calls = (caller.jobs.iter()).filter(|job| job.callee() == Some(&*file.file_name));
        let settings = calls.flat_map(|job| [caller.get("concurrency"), job.get("concurrency")]);
        let mut groups = settings.filter_map(group);
        Some((
            caller,
            groups.find(|group| spelling(group).as_ref() == Some(&name))?,
        ))
    })?;
    let message = format!(
        "{} calls this workflow while it holds the same `concurrency` group, so GitHub cancels the call",
        excerpt(&caller.file_name)
    );
    let help =
        "Begin this group with a word of its own: `github.workflow` is the caller's name here.";
    let warning = Diagnostic::new(Code::SharedConcurrency, own.span, message, help);
    Some(warning.with_related(theirs.span, "the caller's group"))
}

/// The parts of `github` that are the same for all pull requests into one branch.
fn in_every_run(file: &WorkflowFile, trigger: &EventTrigger) -> Datum {
    let mut github = Record {
        entries: Vec::new(),
        open: Some("github".into()),
    };
    github.set("event_name", trigger.event.as_str().into());
    github.set("workflow", file.name().as_str().into());
    let of_base = ["ref", "ref_name", "sha"].into_iter();
    let of_base = of_base.filter(|_| trigger.event == "pull_request_target");
    for key in of_base.chain(["repository", "repository_owner", "base_ref", "job"]) {
        github.set(key, key.into());
    }
    github.into()
}

fn across_pull_requests(
    file: &WorkflowFile,
    setting: &Node,
    contexts: &Contexts,
) -> Option<Diagnostic> {
    let value = |key| {
        let template = Template::read(setting.get(key)?, IN_STEP, &file.source.text).ok()?;
        template.evaluate(contexts).ok()
    };
    let is_shared =
        value("cancel-in-progress")?.text() == "true" && value("group")?.as_text().is_some();
    let span = setting.get("group").filter(|_| is_shared)?.span;
    Some(Diagnostic::new(
        Code::SharedConcurrency,
        span,
        "all pull requests share this `concurrency` group, so a push to one cancels the run of another",
        "End the group with `${{ github.event.pull_request.number || github.ref }}`.",
    ))
}
