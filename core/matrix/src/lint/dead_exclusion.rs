//! An exclusion that can never match. CI compares a rule with resolved jobs, and resolves little in the rule.

use fanout_syntax::{Code, Diagnostic, Fix, Node, Style, Vocabulary, excerpt, listed};

use super::findings::{Finding, Findings};
use crate::expand::StdKeyword;
use crate::matrix::{CPUS, EXCLUDE, Matrix, Project, Tag};
use crate::quoting::in_quotes;
use crate::workspace::Workspace;

/// Projects times jobs, past which a rule is no real one.
const MOST_PAIRS: usize = 100;

pub(super) fn check(workspace: &Workspace, findings: &mut Findings) {
    let rules = workspace
        .workflow(EXCLUDE)
        .and_then(|exclude| exclude.entries().ok())
        .unwrap_or_default();
    let mut room = fanout_syntax::limits::ERRORS;
    for rule in rules {
        for pair in rule.pairs() {
            let Some(tag) = pair.key.as_text().and_then(Tag::named) else {
                continue;
            };
            if pair.value.items().is_empty() {
                findings.add(Code::DeadExclusion, pair.value.span, || Finding {
                    message: format!(
                        "`{}` is an empty list, so this rule never matches",
                        tag.name()
                    ),
                    help: "Put a value in the list, or remove the tag.".into(),
                    fix: None,
                });
            }
            pair.value.for_each_leaf(&mut |value| {
                if let Some(cause) = (room > 0)
                    .then(|| why_dead(&workspace.matrix, rule, tag, value))
                    .flatten()
                {
                    room -= 1;
                    findings.add(Code::DeadExclusion, value.span, || Finding {
                        message: format!("this exclusion never matches: {}", cause.message),
                        ..cause
                    });
                }
            });
        }
    }
}

fn why_dead(matrix: &Matrix, rule: &Node, tag: Tag, value: &Node) -> Option<Finding> {
    let reworded = |error: Box<Diagnostic>| Finding {
        message: error.message,
        help: error.help,
        fix: error.fix,
    };
    match tag {
        Tag::Project => matrix.project_named(value).err().map(reworded),
        Tag::Cudacxx => matrix.device_compiler_named(value).err().map(reworded),
        Tag::Jobs => matrix
            .job_named(value)
            .err()
            .map(reworded)
            .or_else(|| mapped_away(matrix, rule, value)),
        Tag::Std => dead_std(value),
        Tag::Sm if value.as_text() == Some("gpu") => Some(Finding {
            message: "`sm: gpu` has become a number by the time that rules apply".into(),
            help: "Name the `gpu`, or its SM.".into(),
            fix: None,
        }),
        Tag::Cpu if !CPUS.contains(&&*value.value.to_text()) => Some(reworded(
            Vocabulary::of(CPUS)
                .unknown(Code::DeadExclusion, "CPU", value)
                .into(),
        )),
        Tag::PyVersion if value.as_text().is_none() && !value.is_null() => Some(Finding {
            message: "a number is not equal to the quoted versions of entries".into(),
            help: "Put it in quotes.".into(),
            fix: in_quotes(value),
        }),
        _ => None,
    }
}

fn dead_std(value: &Node) -> Option<Finding> {
    let text = value.as_text()?;
    if StdKeyword::named(text).is_some() {
        return Some(Finding {
            message: format!("`{text}` has become a number by the time that rules apply"),
            help: "Name the standard, such as `20`.".into(),
            fix: None,
        });
    }
    let is_quoted = matches!(value.style, Style::SingleQuoted | Style::DoubleQuoted);
    let fix = text
        .parse::<u8>()
        .ok()
        .filter(|_| is_quoted)
        .map(|number| Fix::replace("Remove the quotes", value.span, number.to_string()));
    Some(Finding {
        message: format!("the text {} is not equal to any standard", excerpt(text)),
        help: "Write the standard as a number, without quotes.".into(),
        fix,
    })
}

/// `{project: cub, jobs: [test]}`: CUB has replaced `test` before any rule sees it.
fn mapped_away(matrix: &Matrix, rule: &Node, name: &Node) -> Option<Finding> {
    let (projects, names) = (rule.get("project")?.items(), rule.get("jobs")?.items());
    if projects.len().saturating_mul(names.len()) > MOST_PAIRS {
        return None;
    }
    let projects: Vec<&Project> = projects
        .iter()
        .filter_map(|name| Some(&*matrix.projects[matrix.projects.find(name)?]))
        .collect();
    let replacements = |project: &Project, name: &Node| {
        let job = matrix.jobs.find(name)?;
        let comes_back = project
            .job_map
            .iter()
            .any(|mapping| mapping.to.iter().flatten().any(|&to| to == job));
        project
            .job_map
            .iter()
            .find(|mapping| mapping.from == job && !comes_back)?
            .to
            .clone()
            .ok()
    };
    if !projects.iter().all(|project| {
        names
            .iter()
            .all(|name| replacements(project, name).is_some())
    }) {
        return None;
    }
    let help = match listed(
        replacements(projects.first()?, name)?
            .into_iter()
            .map(|job| excerpt(&matrix.jobs[job].key)),
        "and",
    ) {
        jobs if jobs.is_empty() => "Remove the rule: the project runs no such job.".into(),
        jobs => format!("Name what it becomes: {jobs}."),
    };
    Some(Finding {
        message: format!(
            "the project's `job_map` replaces {} before rules apply",
            excerpt(&name.value.to_text())
        ),
        help,
        fix: None,
    })
}
