//! What a job's steps make of the results of its `needs`. No script is interpreted.

use fanout_syntax::{Node, Value};

use crate::datum::{Datum, Truth, Waits, all, any, not};
use crate::expression::{Allowed, Contexts, Template};
use crate::workflow::{DeclaredJob, WorkflowFile};

/// All that an expression may use anywhere in a job.
pub(crate) const IN_STEP: Allowed = Allowed {
    key: "steps",
    contexts: &[
        "github", "inputs", "vars", "needs", "matrix", "strategy", "steps", "env", "job", "runner",
    ],
    status: true,
};

/// Signs that a step learns of other jobs in another way than through `needs`.
const ASKS_GITHUB: [&str; 8] = [
    "gh api",
    "gh run",
    "gh pr checks",
    "api.github.com",
    "github-script",
    "download-artifact",
    "conclusion",
    "-status",
];

/// Whether any text at or under the node passes the test.
pub(crate) fn any_text(node: &Node, test: &dyn Fn(&str) -> bool) -> bool {
    match &node.value {
        Value::Text(text) => test(text),
        Value::List(items) => items.iter().any(|item| any_text(item, test)),
        _ => node.pairs().iter().any(|pair| any_text(&pair.value, test)),
    }
}

pub(crate) fn step_with_id<'a>(job: &'a DeclaredJob, id: &str) -> Option<&'a Node> {
    job.steps().iter().find(|step| {
        let own = step.get("id").and_then(Node::as_text);
        own.is_some_and(|own| own.eq_ignore_ascii_case(id))
    })
}

fn uses(step: &Node, action: &str) -> bool {
    let used = step.get("uses").and_then(Node::as_text);
    let name = used.and_then(|used| used.split('@').next());
    name.is_some_and(|name| name.eq_ignore_ascii_case(action))
}

pub(super) fn is_alls_green(step: &Node) -> bool {
    uses(step, "re-actors/alls-green")
}

/// Whether the text names `needs` for more than an output.
pub(super) fn names_results(text: &str) -> bool {
    text.match_indices("needs").any(|(at, word)| {
        let is_in_path = |c: char| c.is_alphanumeric() || "_-.*[]'".contains(c);
        let path = text[at + word.len()..].split(|c| !is_in_path(c)).next();
        match path.unwrap_or_default() {
            "" => text[..at].trim_end().ends_with('('),
            path => path.len() > 1 && path.starts_with(['.', '[']) && !path.contains(".outputs"),
        }
    })
}

/// Whether the text has an expression and names `needs`, for more than these parents.
fn reads_others(text: &str, parents: &[&str]) -> bool {
    let is_in_id = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let is_other = |rest: &str| {
        let id = rest
            .strip_prefix('.')
            .and_then(|rest| rest.split(|c| !is_in_id(c)).next());
        id.is_none_or(|id| !parents.contains(&id))
    };
    text.contains("${{") && text.split("needs").skip(1).any(is_other)
}

/// What a line of a script has outside quotes.
fn unquoted(line: &str) -> impl Iterator<Item = char> {
    let mut open = None;
    line.chars().filter(move |&c| {
        match open {
            Some(quote) if quote == c => open = None,
            None if "\"'".contains(c) => open = Some(c),
            _ => {}
        }
        open.is_none()
    })
}

/// The commands of a step's script, other than those that only print. None if it is no script.
fn commands(step: &Node) -> Option<Vec<&str>> {
    let prints = |line: &str| {
        matches!(line.split(' ').next(), Some("echo" | "printf"))
            && !unquoted(line).any(|c| ">|&;".contains(c))
            && !line.contains("$(")
    };
    let is_idle = |line: &str| matches!(line, "" | "true" | "exit 0") || line.starts_with('#');
    let lines = step.get("run")?.as_text()?.lines();
    let parts = lines.flat_map(
        |line| match line.rsplit_once("&&").or(line.rsplit_once(';')) {
            Some((first, last)) if prints(first.trim()) && last.trim().starts_with("exit ") => {
                [first.trim(), last.trim()]
            }
            _ => [line.trim(), ""],
        },
    );
    Some(
        parts
            .filter(|line| !is_idle(line) && !prints(line))
            .collect(),
    )
}

pub(super) fn echoes(step: &Node) -> bool {
    commands(step).is_some_and(|commands| commands.is_empty())
}

pub(crate) fn only_echoes(job: &DeclaredJob) -> bool {
    !job.steps().is_empty() && job.steps().iter().all(echoes)
}

/// Whether the step fails whenever it runs.
pub(super) fn always_fails(step: &Node) -> bool {
    let fails = |command: &str| {
        let code = command.strip_prefix("exit ").map(str::parse::<u8>);
        command == "false" || matches!(code, Some(Ok(1..)))
    };
    matches!(commands(step).as_deref(), Some([command]) if fails(command))
}

fn prepares(step: &Node) -> bool {
    uses(step, "actions/checkout") || uses(step, "step-security/harden-runner")
}

/// Whether the step does work of its own, beside judging results.
pub(super) fn does_other_work(job: &DeclaredJob, step: &Node) -> bool {
    let has_results = |node: &Node| any_text(node, &names_results);
    let reads_environment = step.get("run").is_some() && job.get("env").is_some_and(has_results);
    !(is_alls_green(step)
        || echoes(step)
        || always_fails(step)
        || has_results(step)
        || reads_environment
        || prepares(step))
}

/// Whether a job that runs is red because of how its parents ended. It is unknown if a script decides.
/// `untouched` are the parents that end as in a green run, so a script that reads only those sees nothing.
pub(super) fn objects(
    file: &WorkflowFile,
    job: &DeclaredJob,
    contexts: &Contexts,
    untouched: &[&str],
) -> Truth {
    let reads_needs = |node: &Node| any_text(node, &|text| reads_others(text, untouched));
    let unknown = || Err(Waits::default());
    if job.uses.is_some() {
        let is_told = job.get("with").is_some_and(reads_needs);
        return if is_told { unknown() } else { Ok(false) };
    }
    // In a step, the status functions speak of the steps before it.
    let mut contexts = contexts.clone();
    (contexts.status.success, contexts.status.failure) = (Ok(true), Ok(false));
    let is_job_told = ["env", "strategy"]
        .iter()
        .any(|key| job.get(key).is_some_and(reads_needs));
    // A job that runs because another failed is there to act on that.
    let asks_failure = |text: &str| names_results(text) || text.contains("failure()");
    let is_chosen = job
        .get("if")
        .is_some_and(|node| any_text(node, &asks_failure));
    // With no script to do the work, an action may be there to ask GitHub about the run.
    let has_only_actions =
        (job.steps().iter()).all(|step| step.get("run").is_none() || echoes(step));
    any(job.steps().iter().map(|step| {
        let condition = step.get("if");
        let runs = condition.map_or(Ok(true), |node| {
            let value = Template::condition(node, IN_STEP, &file.source.text)
                .and_then(|condition| condition.evaluate(&contexts));
            value.map_or(unknown(), |value| value.truth())
        });
        let asks_github = |text: &str| ASKS_GITHUB.iter().any(|sign| text.contains(sign));
        let fails = if is_alls_green(step) {
            alls_green_objects(file, step, &contexts).unwrap_or(unknown())
        } else if always_fails(step) || echoes(step) {
            Ok(always_fails(step))
        } else if is_job_told
            || is_chosen
            || reads_needs(step)
            || condition.is_some_and(|node| any_text(node, &|text| text.contains("needs")))
            || any_text(step, &asks_github)
            || (has_only_actions && job.asks_status() && !prepares(step))
        {
            unknown()
        } else {
            Ok(false)
        };
        all([runs, fails, Ok(!is_true(step.get("continue-on-error")))])
    }))
}

pub(crate) fn continues_on_error(job: &DeclaredJob) -> bool {
    is_true(job.get("continue-on-error"))
}

fn is_true(setting: Option<&Node>) -> bool {
    setting.is_some_and(|node| matches!(node.value, Value::Bool(true)))
}

/// The jobs that an input of alls-green lists: with commas, as a JSON list, or as `toJSON(needs)`.
pub(super) fn listed_jobs(
    file: &WorkflowFile,
    step: &Node,
    input: &str,
    contexts: &Contexts,
) -> Option<Vec<String>> {
    let Some(node) = step.get("with").and_then(|with| with.get(input)) else {
        return Some(Vec::new());
    };
    let template = Template::read(node, IN_STEP, &file.source.text).ok()?;
    let written = node.as_text().unwrap_or("").replace([' ', '\n'], "");
    if written.eq_ignore_ascii_case("${{toJSON(needs)}}") {
        return Some(file.jobs.iter().map(|job| job.id.clone()).collect());
    }
    let value = template.evaluate(contexts).ok()?;
    let is_between = |c: char| c.is_whitespace() || ",[]\"'".contains(c);
    (!matches!(value, Datum::Unknown(_)))
        .then(|| value.text().split(is_between).map(String::from).collect())
}

fn alls_green_objects(file: &WorkflowFile, step: &Node, contexts: &Contexts) -> Option<Truth> {
    let may_fail = listed_jobs(file, step, "allowed-failures", contexts)?;
    let may_skip = listed_jobs(file, step, "allowed-skips", contexts)?;
    let needs = contexts.values.iter().rfind(|value| value.0 == "needs")?;
    let judged = needs.1.as_record()?.entries.iter();
    let judged = judged.filter(|(id, _)| !may_fail.iter().any(|other| **other == **id));
    Some(any(judged.map(|(id, need)| {
        let is = |result: &str| need.at("result").equals(&result.into());
        match may_skip.iter().any(|other| **other == **id) {
            true => any([is("failure"), is("cancelled")]),
            false => not(is("success")),
        }
    })))
}
