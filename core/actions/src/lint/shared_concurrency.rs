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
    let settings =
        (file.jobs.iter().map(|job| job.get("concurrency"))).chain([file.get("concurrency")]);
    let mut found: Vec<_> = settings
        .filter_map(|own| with_caller(folder, file, group(own)?))
        .collect();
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

fn with_caller(folder: &WorkflowFolder, file: &WorkflowFile, own: &Node) -> Option<Diagnostic> {
    let spelling = |node: &Node| Some(node.as_text()?.replace([' ', '\n'], "").to_lowercase());
    // A called workflow has all of `github` from its caller, but these are its own.
    let differs = |name: &str| {
        ["inputs.", "matrix.", "needs.", "github.job"]
            .iter()
            .any(|own| name.contains(own))
    };
    let name = spelling(own).filter(|name| !differs(name))?;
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
    let open = |name: &str, entries: &[(&str, Datum)]| {
        Datum::from(Record {
            entries: (entries
                .iter()
                .map(|(key, value)| ((*key).into(), value.clone())))
            .collect(),
            open: Some(name.into()),
        })
    };
    let base = open("base", &[("ref", "base".into())]);
    let mut entries = vec![
        ("event_name", trigger.event.as_str().into()),
        ("workflow", file.name().as_str().into()),
        (
            "event",
            open(
                "event",
                &[("pull_request", open("pull_request", &[("base", base)]))],
            ),
        ),
    ];
    let of_base = ["ref", "ref_name", "sha"].into_iter();
    let of_base = of_base.filter(|_| trigger.event == "pull_request_target");
    let shared = of_base.chain(["repository", "repository_owner", "base_ref", "job"]);
    entries.extend(shared.map(|key| (key, key.into())));
    open("github", &entries)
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
