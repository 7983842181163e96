//! An output is text, so `if: needs.scan.outputs.code` holds when it is `'false'`, and
//! `== true` or `== 'yes'` never does.

use fanout_syntax::{Code, Diagnostic, Fix, Span, Style, excerpt};

use super::mentions::Mention;
use crate::datum::Datum;
use crate::expression::{Form, Usage};
use crate::folder::WorkflowFolder;
use crate::merge::step_with_id;
use crate::workflow::{DeclaredJob, WorkflowFile};

pub(super) fn check(
    folder: &WorkflowFolder,
    file: &WorkflowFile,
    job: &DeclaredJob,
    mentions: &[Mention],
) -> Vec<Diagnostic> {
    let is_flag = |mention: &&Mention| {
        // A script may give its output other values too.
        let with_scripts = match &mention.usage {
            Usage::Tested | Usage::Compared(Datum::Bool(_)) => true,
            Usage::Compared(value) if value.as_text().is_some_and(is_no_flag) => false,
            _ => return false,
        };
        let of_step =
            |job: &DeclaredJob, keys: &[String]| is_step_flag(folder, job, keys, with_scripts);
        match mention.keys()[..] {
            ["needs", id, "outputs", name] => (job.needs.iter().map(|need| &file.jobs[need.0]))
                .any(|parent| parent.id == id && is_job_flag(parent, name, &of_step)),
            _ => of_step(job, &mention.keys),
        }
    };
    let warning = |mention: &Mention| {
        let name = mention.keys.join(".");
        if let Usage::Compared(value) = &mention.usage
            && let Some(text) = value.as_text()
        {
            let message = format!(
                "{} is `'true'` or `'false'`, and never {}",
                excerpt(&name),
                excerpt(&format!("'{text}'"))
            );
            let help = "Compare it with one of those.";
            return Diagnostic::new(Code::FalseIsTrue, mention.span, message, help);
        } else if let Usage::Compared(value) = &mention.usage {
            let value = value.text();
            let message = format!(
                "{} is text, so it does not equal `{value}` when it is `'{value}'`",
                excerpt(&name)
            );
            let help = format!("Put quotes around `{value}`.");
            return Diagnostic::new(Code::FalseIsTrue, mention.span, message, help);
        }
        let before = file.source.text[..mention.span.range().start].trim_end();
        let (operator, start) = match before.ends_with('!') {
            true => ("!=", before.len() as u32 - 1),
            false => ("==", mention.span.start),
        };
        let comparison = format!("{name} {operator} 'true'");
        let is_alone = file.source.slice(mention.span) == name && !before.ends_with("!!");
        let fix = (is_alone && mention.style != Style::SingleQuoted).then(|| {
            let span = Span {
                start,
                ..mention.span
            };
            Fix::replace("Compare it with 'true'", span, &*comparison)
        });
        let message = format!(
            "{} is text, so it counts as true when it is `false`",
            excerpt(&name)
        );
        let help = format!("Compare it: `{operator} 'true'`.");
        Diagnostic::new(Code::FalseIsTrue, mention.span, message, help).with_fix(fix)
    };
    mentions.iter().filter(is_flag).map(warning).collect()
}

/// The output of a job that was skipped is empty.
fn is_no_flag(text: &str) -> bool {
    !["true", "false", ""]
        .iter()
        .any(|flag| flag.eq_ignore_ascii_case(text))
}

fn is_job_flag(
    job: &DeclaredJob,
    name: &str,
    of_step: &dyn Fn(&DeclaredJob, &[String]) -> bool,
) -> bool {
    let output = job.outputs.iter().find(|output| output.name == name);
    match output.and_then(|output| Some(&output.value.as_ref()?.form)) {
        Some(Form::Expression(value)) => value.is_boolean(&|keys| of_step(job, keys)),
        _ => false,
    }
}

/// Whether the keys name a path filter's output, or one that a script sets to `false`.
fn is_step_flag(
    folder: &WorkflowFolder,
    job: &DeclaredJob,
    keys: &[String],
    with_scripts: bool,
) -> bool {
    let [context, id, _, name] = keys else {
        return false;
    };
    let is_filter = (job.filter_steps.iter().filter(|step| step.id == *id))
        .flat_map(|step| folder.filters_of(step).unwrap_or_default())
        .any(|filter| filter.name == *name);
    let sets_false = |line: &str| {
        let mut words = line.split([' ', '"', '\'']);
        line.contains("GITHUB_OUTPUT")
            && words.any(|word| word.strip_suffix("=false") == Some(name))
    };
    let script = step_with_id(job, id).and_then(|step| step.get("run")?.as_text());
    let is_scripted = script.is_some_and(|script| script.lines().any(sets_false));
    context == "steps" && (is_filter || with_scripts && is_scripted)
}
