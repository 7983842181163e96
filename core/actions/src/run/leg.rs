//! One leg's contexts and name.

use fanout_syntax::{Checked, shortened_job_name};

use crate::datum::{Datum, Waits};
use crate::expression::{Contexts, Form, Template};
use crate::strategy::{Expansion, MatrixLeg};
use crate::workflow::DeclaredJob;

impl MatrixLeg {
    pub(super) fn matrix(&self) -> Datum {
        if self.values.entries.is_empty() {
            Datum::Null
        } else {
            self.values.clone().into()
        }
    }
}

pub(super) fn contexts<'a>(
    job: &Contexts<'a>,
    expansion: &Expansion,
    place: usize,
) -> Contexts<'a> {
    let mut doubt = Waits::default();
    expansion
        .legs
        .iter()
        .flat_map(|leg| &leg.doubt)
        .for_each(|waits| doubt.add(waits));
    let count = |number: usize| {
        if doubt.is_empty() {
            Datum::Number(number as f64)
        } else {
            doubt.clone().into()
        }
    };
    let setting = |key: &str| expansion.settings.member(&key.into());
    let strategy = Datum::record([
        (
            "fail-fast",
            setting("fail-fast").unwrap_or(Datum::Bool(true)),
        ),
        ("job-index", count(place)),
        ("job-total", count(expansion.legs.len())),
        (
            "max-parallel",
            setting("max-parallel").unwrap_or(count(expansion.legs.len())),
        ),
    ]);
    job.with("matrix", expansion.legs[place].matrix())
        .with("strategy", strategy)
}

/// GitHub's name for a leg, with whatever it waits for added to `waits`.
pub(super) fn name(
    job: &DeclaredJob,
    leg: &MatrixLeg,
    contexts: &Contexts,
    waits: &mut Waits,
) -> Checked<String> {
    let written = job
        .name
        .as_ref()
        .map(|name| name.evaluate(contexts))
        .transpose()?;
    let written = written.unwrap_or_default();
    waits.add(&written.waits());
    let mut name = written.text().into_owned();
    if name.is_empty() {
        name.clone_from(&job.id);
    }
    let tells_legs_apart =
        |name: &Template| name.has(&|part| part.reads("matrix") || part.reads("strategy"));
    if job.name.as_ref().is_some_and(tells_legs_apart) {
        return Ok(name);
    }
    let mut parts = Vec::new();
    for (_, value) in &leg.values.entries[..leg.named] {
        value.for_each_leaf(&mut |leaf| parts.push(leaf.text().into_owned()));
    }
    parts.retain(|part| !part.is_empty());
    Ok(if parts.is_empty() {
        name
    } else {
        cut_name(&format!("{name} ({})", parts.join(", ")))
    })
}

/// The name as GitHub lists it.
pub(crate) fn cut_name(name: &str) -> String {
    shortened_job_name(name).unwrap_or_else(|| name.into())
}

/// The name of a job that is not expanded, which GitHub shows as it is written.
pub(super) fn written_name(job: &DeclaredJob) -> String {
    fn written(template: &Template) -> String {
        match &template.form {
            Form::Constant(value) => value.text().into(),
            Form::Expression(expression) => format!("${{{{ {} }}}}", expression.text),
            Form::Mixed(parts) => parts.iter().map(written).collect(),
            Form::List(_) | Form::Map(_) => String::new(),
        }
    }
    let name = job
        .name
        .as_ref()
        .map(written)
        .filter(|name| !name.is_empty());
    name.unwrap_or_else(|| job.id.clone())
}
