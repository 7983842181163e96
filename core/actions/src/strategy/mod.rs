//! A job's `strategy` into its legs: the cross product, `exclude`, then `include`.

mod matching;
mod shape;

use fanout_syntax::{Checked, Span, Vocabulary, excerpt, thousands};

use crate::datum::{Datum, Record, Waits, any, not};
use crate::expression::{Contexts, Template};
use crate::limits::{COMBINATIONS, Effort, MATRIX_LEGS, at_most};
use matching::{cost, fits, is_axis};
use shape::{Axis, Stop, axes, invalid, items, record};

#[derive(Default)]
pub(crate) struct Expansion {
    /// One without values, if the job has no matrix.
    pub(crate) legs: Vec<MatrixLeg>,
    /// What the matrix as a whole waits for. There are no legs then.
    pub(crate) doubt: Option<Waits>,
    /// The evaluated `strategy`.
    pub(crate) settings: Datum,
    /// Each `exclude` item that fits no combination.
    pub(crate) idle_exclusions: Vec<(Datum, Span)>,
}

#[derive(Clone, Default)]
pub(crate) struct MatrixLeg {
    pub(crate) values: Record,
    /// How many of the values, from the first, go into its name.
    pub(crate) named: usize,
    /// Set if an unknown decides whether it exists.
    pub(crate) doubt: Option<Waits>,
    /// The `include` item that made it, if it is no combination.
    pub(crate) added_by: Option<Span>,
    pub(crate) extended_by: Vec<Span>,
}

pub(crate) fn expand(strategy: Option<&Template>, contexts: &Contexts) -> Checked<Expansion> {
    let mut expansion = Expansion::default();
    match strategy.map_or(Ok(()), |strategy| expansion.fill(strategy, contexts)) {
        Err(Stop::Invalid(error)) => return Err(error),
        Err(Stop::Unknown(waits)) => (expansion.legs, expansion.doubt) = (Vec::new(), Some(waits)),
        Ok(()) if expansion.legs.is_empty() => expansion.legs.push(MatrixLeg::default()),
        Ok(()) => {}
    }
    Ok(expansion)
}

impl Expansion {
    fn fill(&mut self, strategy: &Template, contexts: &Contexts) -> Result<(), Stop> {
        self.settings = strategy.evaluate(contexts)?;
        let Some(matrix) = record(&self.settings, strategy.span, "`strategy`")?.get("matrix")
        else {
            return Ok(());
        };
        let (matrix, written) = (matrix.clone(), strategy.under("matrix"));
        let matrix = record(&matrix, written.span, "`matrix`")?;
        let axes = axes(matrix, written)?;
        let inclusions = items(matrix, "include", written)?;
        let exclusions = items(matrix, "exclude", written)?;
        if axes.is_empty() && inclusions.is_empty() {
            let help =
                "Give it a list of values, or an `include` item; or skip the job with an `if`.";
            return Err(invalid(written.span, "the matrix is empty", help));
        }
        for (item, span) in &exclusions {
            if let Some((key, _)) = item.entries.iter().find(|entry| !is_axis(&axes, &entry.0)) {
                let message = format!(
                    "`exclude` names {}, which is no list of the matrix",
                    excerpt(key)
                );
                let help = match axes.is_empty() {
                    true => {
                        "It cannot remove a leg that `include` adds, so remove that item itself."
                            .into()
                    }
                    false => Vocabulary::of(axes.iter().map(|axis| &*axis.0)).advice(key, "list"),
                };
                return Err(invalid(*span, message, &help));
            }
        }
        self.cross(&axes, &exclusions, contexts.effort, written.span)?;
        self.include(&axes, &inclusions, contexts.effort)?;
        let count = self.legs.iter().filter(|leg| leg.doubt.is_none()).count();
        if count > MATRIX_LEGS {
            let message = format!(
                "the matrix has {} legs, and GitHub allows {MATRIX_LEGS}",
                thousands(count)
            );
            return Err(invalid(
                written.span,
                message,
                "Shorten a list, or split the job.",
            ));
        }
        Ok(())
    }

    fn cross(
        &mut self,
        axes: &[Axis],
        exclusions: &[(&Record, Span)],
        effort: &Effort,
        span: Span,
    ) -> Checked<()> {
        let lengths = axes.iter().map(|axis| axis.1.len());
        let count = lengths.reduce(usize::saturating_mul).unwrap_or(0);
        at_most(count, COMBINATIONS, "combinations in one matrix", span)?;
        let tests: usize = exclusions.iter().map(|item| cost(item.0, axes)).sum();
        effort.spend(count.saturating_mul(tests + 8 * axes.len()), span)?;
        let mut is_used = vec![false; exclusions.len()];
        for number in 0..count {
            let (mut values, mut stride) = (Record::default(), count);
            for (key, choices) in axes {
                stride /= choices.len();
                values.entries.push((
                    key.clone(),
                    choices[number / stride % choices.len()].clone(),
                ));
            }
            let verdicts: Vec<_> = exclusions
                .iter()
                .map(|item| fits(item.0, &values))
                .collect();
            for (is_used, verdict) in is_used.iter_mut().zip(&verdicts) {
                *is_used |= *verdict != Ok(false);
            }
            let stays = not(any(verdicts));
            if stays != Ok(false) {
                let (named, doubt) = (axes.len(), stays.err());
                self.legs.push(MatrixLeg {
                    values,
                    named,
                    doubt,
                    ..MatrixLeg::default()
                });
            }
        }
        let idle = exclusions.iter().zip(is_used).filter(|item| !item.1);
        self.idle_exclusions = idle
            .map(|(item, _)| (item.0.clone().into(), item.1))
            .collect();
        Ok(())
    }

    fn include(
        &mut self,
        axes: &[Axis],
        inclusions: &[(&Record, Span)],
        effort: &Effort,
    ) -> Result<(), Stop> {
        let combinations = self.legs.len();
        for &(item, span) in inclusions {
            effort.spend(combinations.saturating_mul(cost(item, axes)), span)?;
            let (entries, extras): (_, Vec<_>) = item
                .entries
                .iter()
                .cloned()
                .partition(|entry| is_axis(axes, &entry.0));
            let filter = Record {
                entries,
                open: None,
            };
            let mut hosts = Vec::new();
            for leg in &mut self.legs[..combinations] {
                if fits(&filter, &leg.values).map_err(Stop::Unknown)? {
                    effort.spend(extras.len() * leg.values.entries.len(), span)?;
                    extras
                        .iter()
                        .for_each(|(key, value)| leg.values.set(key, value.clone()));
                    leg.extended_by.push(span);
                    hosts.push(leg.doubt.clone().map_or(Ok(true), Err));
                }
            }
            let has_host = any(hosts);
            if has_host != Ok(true) {
                self.legs.push(MatrixLeg {
                    // The filter comes first in its name, wherever it was written.
                    values: Record {
                        entries: [filter.entries, extras].concat(),
                        open: None,
                    },
                    named: item.entries.len(),
                    doubt: has_host.err(),
                    added_by: Some(span),
                    extended_by: Vec::new(),
                });
            }
        }
        Ok(())
    }
}
