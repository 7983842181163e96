//! The least that an override must say to run one job. Each guess is put to the expander.

use std::rc::Rc;

use fanout_syntax::{Mapping, Node, Pair, Span, Style, Value};

use crate::expand::{Budget, Entry, Expander, ExpansionTarget, Identity, TagAxis};
use crate::index::EntryIndex;
use crate::matrix::{Id, JobType, Tag};
use crate::plan::Job;

/// Past this many tags or job names, an entry is no real one, and trying each is not worth the wait.
const MOST_TRIALS: usize = 64;

/// One entry in flow style, without its dash.
pub fn smallest_entry(job: Job) -> String {
    let mut pairs = resolved_tags(job);
    let candidates = [job.job]
        .into_iter()
        .chain(job.consumers().map(|consumer| consumer.job))
        .chain(job.entry.jobs.iter().copied());
    let singles = candidates.take(MOST_TRIALS).map(|name| vec![name]);
    let trials = singles
        .chain([job.entry.starting_jobs().to_vec()])
        .filter_map(|names| {
            pairs[0].value = job_list(job, &names);
            Some((jobs_given(job, &pairs)?, names))
        });
    let (given, names) = trials
        .min_by_key(|(given, _)| given.len())
        .unwrap_or_else(|| (Vec::new(), vec![job.job]));
    pairs[0].value = job_list(job, &names);
    for place in (1..pairs.len().min(MOST_TRIALS)).rev() {
        let pair = pairs.remove(place);
        if jobs_given(job, &pairs).is_none_or(|without| without != given) {
            pairs.insert(place, pair);
        }
    }
    mapping(&pairs).value.flow()
}

fn node(value: Value) -> Node {
    Node {
        value,
        span: Span::default(),
        style: Style::Flow,
    }
}

fn text(text: &str) -> Node {
    node(Value::Text(text.into()))
}

fn mapping(pairs: &[Pair]) -> Node {
    node(Value::Map(Rc::new(Mapping {
        pairs: pairs.to_vec(),
    })))
}

fn job_list(job: Job, names: &[Id<JobType>]) -> Node {
    node(Value::List(
        names
            .iter()
            .map(|&name| job.matrix.jobs[name].pair.key.clone())
            .collect(),
    ))
}

/// The job's tags with their resolved values, `jobs` first.
fn resolved_tags(job: Job) -> Vec<Pair> {
    let pair = |axis: &TagAxis| {
        let value = match axis.meaning {
            Some(Tag::Jobs) => axis.node.clone(),
            Some(Tag::Ctk) => text(job.cuda()),
            Some(Tag::Cxx) => text(&job.matrix.host_key(job.combination.host)),
            // CI lets Clang CUDA have another host compiler only from a list.
            Some(Tag::Cudacxx) if !job.uses_nvcc() && !job.host().0.key.contains("clang") => {
                node(Value::List([text("clang")].into()))
            }
            Some(tag) => job.carried(tag)?.node.clone(),
            None => job.value_on(axis)?.node.clone(),
        };
        Some(Pair {
            key: job.matrix.tags[axis.tag].pair.key.clone(),
            value,
        })
    };
    let known = Tag::ALL.iter().filter_map(|&tag| job.entry.axis(tag));
    known
        .chain(job.entry.axes.iter().filter(|axis| axis.meaning.is_none()))
        .filter_map(pair)
        .collect()
}

/// The identities of the jobs that the tags give, if the wanted job is among them.
fn jobs_given(job: Job, pairs: &[Pair]) -> Option<Vec<Identity>> {
    let (mut budget, mut errors) = (Budget::default(), Vec::new());
    let entry = Entry::read(job.matrix, &mapping(pairs), &mut budget, &mut errors);
    let mut expander = Expander::new(
        job.matrix,
        &job.plan.rules,
        ExpansionTarget::Jobs,
        &mut budget,
    );
    expander.expand(&entry, EntryIndex::new(0), &mut errors);
    let identities: Vec<_> = expander
        .out
        .occurrences
        .iter()
        .map(|occurrence| occurrence.identity)
        .collect();
    identities.contains(&job.identity()).then_some(identities)
}
