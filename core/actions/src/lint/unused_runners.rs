//! `os: [ubuntu-latest, windows-latest]` with `runs-on: ubuntu-latest` runs on Ubuntu twice.

use fanout_syntax::{Code, Diagnostic, Fix, Style, excerpt};

use crate::expression::Contexts;
use crate::limits::Effort;
use crate::merge::{any_text, only_echoes};
use crate::strategy;
use crate::workflow::DeclaredJob;

const READERS: &str = "name steps env container services defaults outputs environment";

pub(super) fn check(job: &DeclaredJob, effort: &Effort) -> Option<Diagnostic> {
    let runs_on = job.runs_on.as_ref().filter(|value| !value.has(&|_| true))?;
    let contexts = Contexts::unknown(effort);
    let legs = strategy::expand(Some(job.strategy.as_ref()?), &contexts)
        .ok()?
        .legs;
    let lists_runners = |key: &str| {
        let values = legs.iter().map(|leg| leg.values.get(key)?.as_text());
        let labels: Vec<_> = values.collect::<Option<_>>().unwrap_or_default();
        labels.iter().all(|label| is_hosted(label))
            && labels.iter().any(|label| *label != labels[0])
    };
    let is_read = |key: &str| {
        let ways = [
            &format!("matrix.{}", key.to_lowercase()),
            "matrix)",
            "matrix[",
        ];
        let reads = |text: &str| ways.iter().any(|way| text.to_lowercase().contains(way));
        (READERS.split(' ').filter_map(|part| job.get(part))).any(|node| any_text(node, &reads))
    };
    let mut keys = legs.first()?.values.entries.iter().map(|entry| &*entry.0);
    // A job that only echoes has legs for the sake of their names.
    let key = keys.find(|key| lists_runners(key) && !is_read(key) && !only_echoes(job))?;
    let value = format!("${{{{ matrix.{key} }}}}");
    let message = format!(
        "{} lists runners, but nothing reads it, so every leg of `{}` runs on the same one",
        excerpt(key),
        job.id
    );
    let help = format!("Write {}.", excerpt(&format!("runs-on: {value}")));
    let is_block = job.get("runs-on")?.style == Style::Plain
        && job
            .get("steps")
            .is_some_and(|steps| steps.style == Style::Block);
    let fix =
        is_block.then(|| Fix::replace(format!("Change to {value}"), runs_on.span, value).guess());
    Some(Diagnostic::new(Code::UnusedRunners, runs_on.span, message, help).with_fix(fix))
}

/// Whether it is the label of one of GitHub's own runners.
fn is_hosted(label: &str) -> bool {
    label
        .to_lowercase()
        .split_once('-')
        .is_some_and(|(system, version)| {
            matches!(system, "ubuntu" | "windows" | "macos")
                && (version.starts_with("latest")
                    || version.starts_with(|c: char| c.is_ascii_digit()))
        })
}
