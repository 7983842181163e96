//! Mistakes that show only in the files beside the matrix. One lint is one file.

mod missing_devcontainer;
mod missing_script;
mod refused_flag;
mod script_not_executable;
mod unknown_preset;

pub(super) use missing_devcontainer::merge as merge_missing_devcontainers;

use std::rc::Rc;

use fanout_syntax::{Order, Span};
use rustc_hash::FxHashMap;

use super::findings::{Findings, running_jobs};
use crate::checkout::{CheckoutReader, Script, command_words};
use crate::expand::Spec;
use crate::matrix::Tag;
use crate::plan::Plan;

/// A job's command, and what the checkout says of its script.
struct Invocation {
    /// From the repository's root.
    path: String,
    arguments: Vec<String>,
    /// None if the checkout lacks it.
    script: Option<Rc<Script>>,
}

type Invocations<'a> = [(Spec<'a>, Rc<Invocation>)];

impl Invocation {
    fn of(checkout: &CheckoutReader, command: &str) -> Self {
        let mut words = command_words(command).into_iter();
        let path = words.next().unwrap_or_default();
        let path = path.trim_start_matches("./").to_owned();
        Self {
            script: checkout.script(&path),
            arguments: words.collect(),
            path,
        }
    }
}

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    if let Some(checkout) = plan.workspace.checkout.as_deref() {
        (checkout.lint)(plan, checkout, findings);
    }
}

pub(crate) type CheckoutLint = fn(&Plan, &CheckoutReader, &mut Findings);

pub(crate) fn lint_in_checkout(plan: &Plan, checkout: &CheckoutReader, findings: &mut Findings) {
    // Many jobs differ only in their image, so each command is taken apart once.
    let mut by_command = FxHashMap::<String, Rc<Invocation>>::default();
    let jobs = running_jobs(plan).map(|job| {
        let known = by_command.entry(job.command());
        (
            job,
            known
                .or_insert_with_key(|command| Rc::new(Invocation::of(checkout, command)))
                .clone(),
        )
    });
    let jobs: Vec<_> = jobs.collect();
    missing_script::check(checkout, &jobs, findings);
    script_not_executable::check(&jobs, findings);
    refused_flag::check(&jobs, findings);
    unknown_preset::check(checkout, &jobs, findings);
    missing_devcontainer::check(plan, checkout, &jobs, findings);
}

/// Whether the checkout has the job's script, which then decides what the job may be given.
pub(super) fn has_script(plan: &Plan, job: &Spec) -> bool {
    let checkout = plan.workspace.checkout.as_deref();
    checkout.is_some_and(|checkout| Invocation::of(checkout, &job.command()).script.is_some())
}

/// Whether the job's script is seen to take every flag of its command, or to refuse one.
pub(super) fn script_decides_flags(plan: &Plan, job: &Spec) -> bool {
    plan.workspace.checkout.as_deref().is_some_and(|checkout| {
        let Invocation {
            script, arguments, ..
        } = Invocation::of(checkout, &job.command());
        script.is_some_and(|script| {
            script.options.knows_all(&arguments) || !script.options.refused(&arguments).is_empty()
        })
    })
}

/// The job's name in its entry, or the whole `jobs` list if the job was added or mapped.
fn job_span(job: &Spec) -> Span {
    let names = job
        .entry
        .axis(Tag::Jobs)
        .map_or(&[][..], |axis| axis.node.items());
    let named = names
        .iter()
        .find(|name| name.as_text() == Some(&job.job_type().key));
    let own = named
        .map(|name| name.span)
        .filter(|span| job.entry.span().contains(*span));
    own.unwrap_or(job.entry.span_of(Tag::Jobs))
}

/// `args` if the entry's own `args` hold the word.
fn args_span(job: &Spec, word: &str) -> Option<Span> {
    let args = job.text(Tag::Args).filter(|args| args.contains(word));
    args.map(|_| job.span_of(Tag::Args))
}

/// What was found at each place, each thing once, since a place gets one message of a kind.
fn by_place<T: PartialEq>(found: impl Iterator<Item = (Span, T)>) -> Vec<(Span, Vec<T>)> {
    const MOST_AT_A_PLACE: usize = 12;
    let mut places = FxHashMap::<Span, Vec<T>>::default();
    for (span, thing) in found {
        let things = places.entry(span).or_default();
        if things.len() < MOST_AT_A_PLACE && !things.contains(&thing) {
            things.push(thing);
        }
    }
    let mut places: Vec<_> = places.into_iter().collect();
    places.order_by_key(|(span, _)| *span);
    places
}

/// Paths between backticks, whole, since an excerpt would cut the name of the file.
fn paths_listed(paths: &[impl AsRef<str>]) -> String {
    let quoted = paths
        .iter()
        .map(|path| format!("`{:.200}`", fanout_syntax::printable(path.as_ref())));
    quoted.collect::<Vec<_>>().join(", ")
}
