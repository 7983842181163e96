//! `include: [{board: red}, {board: blue}]` beside a list makes no red leg: both items extend the
//! same legs, and the later one wins.

use fanout_syntax::{Code, Diagnostic, Span, excerpt};

use crate::datum::Datum;
use crate::expression::{Contexts, Form};
use crate::limits::Effort;
use crate::strategy;
use crate::workflow::DeclaredJob;

pub(super) fn check(job: &DeclaredJob, effort: &Effort) -> Option<Diagnostic> {
    let matrix = job.strategy.as_ref()?.under("matrix");
    let Form::List(items) = &matrix.pair("include")?.1.form else {
        return None;
    };
    let contexts = Contexts::unknown(effort);
    let legs = strategy::expand(job.strategy.as_ref(), &contexts)
        .ok()?
        .legs;
    let hosts = |item: Span| -> Vec<usize> {
        (0..legs.len())
            .filter(|&leg| legs[leg].extended_by.contains(&item))
            .collect()
    };
    let items: Vec<(Span, Vec<usize>, Datum)> = (items.iter())
        .filter_map(|item| Some((item.span, hosts(item.span), item.evaluate(&contexts).ok()?)))
        .filter(|item| !item.1.is_empty())
        .collect();
    items
        .iter()
        .enumerate()
        .find_map(|(place, (span, hosts, item))| {
            effort.spend(items.len() * hosts.len(), *span).ok()?;
            let mut rivals = items[place + 1..].iter().filter(|later| later.1 == *hosts);
            let (key, value, later) = rivals.find_map(|(later, _, other)| {
                let differs = |key: &str, value: &Datum| {
                    let other = other.as_record().and_then(|other| other.get(key));
                    other.is_some_and(|other| other.to_json() != value.to_json())
                };
                let mut entries = item.as_record()?.entries.iter();
                let is_extra = |key: &str| matrix.pair(key).is_none();
                let (key, value) =
                    entries.find(|(key, value)| is_extra(key) && differs(key, value))?;
                Some((key, value, *later))
            })?;
            let message = format!(
                "no leg gets {} from this `include` item: a later item overwrites it",
                excerpt(&format!("{key}: {}", value.text()))
            );
            let help = format!(
                "Both items extend the same legs. To run each value, make {} a list of the matrix.",
                excerpt(key)
            );
            let warning = Diagnostic::new(Code::OverwrittenInclude, *span, message, help);
            Some(warning.with_related(later, "this item wins"))
        })
}
