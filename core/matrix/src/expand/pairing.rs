//! Sorts a combination's jobs into producers, their consumers, and the rest.

use fanout_syntax::{Checked, Code, Diagnostic, excerpt};
use serde::Serialize;

use super::{Config, Spec};
use crate::matrix::{Id, JobType, Tag, Toolkit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Waits for nothing, and nothing waits for it.
    Standalone,
    /// Builds what its consumers run.
    Producer,
    /// Waits for one producer.
    Consumer,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standalone => "standalone",
            Self::Producer => "producer",
            Self::Consumer => "consumer",
        }
    }
}

/// Gives each distinct job once, and each producer just before its consumers.
pub(super) fn pair<'a>(
    config: Config<'a>,
    jobs: &[Id<JobType>],
    mut emit: impl FnMut(Spec<'a>) -> Checked<()>,
) -> Checked<()> {
    let types = &config.matrix.jobs;
    let distinct = || {
        jobs.iter()
            .enumerate()
            .filter(|(at, job)| !jobs[..*at].contains(job))
            .map(|(_, &job)| job)
    };
    let consumers_of = |producer| distinct().filter(move |&job| types[job].needs == Some(producer));
    let spec = |job, role| Spec {
        config,
        job,
        toolkit: config.combination.toolkit,
        role,
        is_described_as_producer: role == Role::Producer,
    };
    for job in distinct() {
        match types[job].needs {
            Some(producer) if consumers_of(producer).next() == Some(job) => {
                let toolkit = producer_toolkit(config, consumers_of(producer))?;
                emit(Spec {
                    toolkit,
                    ..spec(producer, Role::Producer)
                })?;
                consumers_of(producer)
                    .try_for_each(|consumer| emit(spec(consumer, Role::Consumer)))?;
            }
            None if !jobs.iter().any(|&other| types[other].needs == Some(job)) => {
                emit(spec(job, Role::Standalone))?
            }
            _ => {}
        }
    }
    Ok(())
}

fn producer_toolkit(
    config: Config,
    consumers: impl Iterator<Item = Id<JobType>>,
) -> Checked<Id<Toolkit>> {
    let matrix = config.matrix;
    let mut forcing =
        consumers.filter_map(|job| Some((&matrix.jobs[job], matrix.jobs[job].producer_toolkit?)));
    let Some((first, toolkit)) = forcing.next() else {
        return Ok(config.combination.toolkit);
    };
    let Some((second, other)) = forcing.find(|(_, other)| *other != toolkit) else {
        return Ok(toolkit);
    };
    let message = format!(
        "{} and {} share a producer, and their `force_producer_ctk` differ",
        excerpt(&first.key),
        excerpt(&second.key)
    );
    let error = Diagnostic::new(
        Code::ProducerConflict,
        config.entry.span_of(Tag::Jobs),
        message,
        "Put the two jobs in separate entries.",
    );
    let forces = |toolkit: Id<Toolkit>| format!("forces CTK {}", matrix.toolkits[toolkit].key);
    Err(error
        .with_related(first.field_span("force_producer_ctk"), forces(toolkit))
        .with_related(second.field_span("force_producer_ctk"), forces(other))
        .into())
}
