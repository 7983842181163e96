//! Producers on the left, with a line to each of their consumers on the right.

use fanout_engine::matrix::{GroupIndex, Job, JobIndex, Plan, Role};
use fanout_engine::syntax::counted;
use yew::prelude::*;

use super::{ViewProps, gpu_badge, no_jobs};
use crate::ui::{Shared, Windowed};

const ROW_HEIGHT: usize = 52;
/// A producer sits level with the middle of its consumers, but never so low as to be out of sight.
const LOWEST_PRODUCER: usize = 3;

#[derive(Clone, Copy)]
enum Row {
    /// A group, and how many of what follow.
    Group(GroupIndex, usize, &'static str),
    Standalone(JobIndex, Option<JobIndex>),
    /// The producer, how many consumers it has, and which of them is on this row.
    Stage(JobIndex, usize, usize),
}

#[component]
pub fn Graph(props: &ViewProps) -> Html {
    let rows = use_memo(props.plan.clone(), |plan| rows(plan));
    if rows.is_empty() {
        return no_jobs(&props.plan);
    }
    let chosen = props.chosen();
    let reveal = props
        .wanted(chosen)
        .and_then(|job| rows.iter().position(|row| row.reaches(job)));
    let (count, rows, view) = (rows.len(), Shared(rows), props.clone());
    let row = Callback::from(move |index: usize| draw(rows[index], chosen, &view));
    html! { <Windowed class="graph" label="Producers and their consumers" {count} row_height={ROW_HEIGHT} {row} {reveal} /> }
}

impl Row {
    fn reaches(self, job: JobIndex) -> bool {
        match self {
            Self::Group(..) => false,
            Self::Standalone(left, right) => left == job || right == Some(job),
            Self::Stage(producer, count, at) => {
                job == producer + 1 + at || (job == producer && at == producer_row(count))
            }
        }
    }
}

fn producer_row(consumers: usize) -> usize {
    (consumers.saturating_sub(1) / 2).min(LOWEST_PRODUCER)
}

/// The stages come first, since they are what a table cannot show.
fn rows(plan: &Plan) -> Vec<Row> {
    let (mut stages, mut standalone) = (Vec::new(), Vec::new());
    for (index, group) in plan.groups.iter_enumerated() {
        let jobs = plan.jobs_in(group.jobs.clone());
        let alone: Vec<_> = jobs
            .clone()
            .filter(|job| job.role == Role::Standalone)
            .map(|job| job.index)
            .collect();
        if !alone.is_empty() {
            standalone.push(Row::Group(index, alone.len(), "standalone job"));
            standalone.extend(
                alone
                    .chunks(2)
                    .map(|pair| Row::Standalone(pair[0], pair.get(1).copied())),
            );
        }
        let producers = jobs.filter(|job| job.role == Role::Producer);
        let count = producers.clone().count();
        stages.extend((count > 0).then_some(Row::Group(index, count, "producer")));
        for job in producers {
            let count = job.consumer_count();
            stages.extend((0..count).map(|at| Row::Stage(job.index, count, at)));
        }
    }
    stages.append(&mut standalone);
    stages
}

fn draw(row: Row, chosen: Option<JobIndex>, view: &ViewProps) -> Html {
    let plan = &view.plan;
    let node = |index, is_between| node(plan.job(index), is_between, chosen, view);
    let content = match row {
        Row::Group(index, count, noun) => {
            let group = &plan.groups[index];
            html! { <p class="graph-group"><b>{&group.name}</b><span class="muted">{counted(count, noun)}</span></p> }
        }
        Row::Standalone(left, right) => [Some(left), right]
            .into_iter()
            .flatten()
            .map(|index| node(index, false))
            .collect(),
        Row::Stage(producer, count, at) => {
            let own_row = producer_row(count);
            let is_between = count % 2 == 0 && own_row < LOWEST_PRODUCER;
            let rows_up = 2 * (at as isize - own_row as isize) - isize::from(is_between);
            html! {
                <>
                    if at == own_row { {node(producer, is_between)} }
                    {edge(rows_up * ROW_HEIGHT as isize / 2)}
                    {node(producer + 1 + at, false)}
                </>
            }
        }
    };
    html! { <div class="graph-row" role="listitem">{content}</div> }
}

/// A line from a producer `rise` pixels above this row, with an arrowhead at the consumer.
fn edge(rise: isize) -> Html {
    let bend = rise.signum() * (rise.abs() / 2).min(13);
    let (start, turned) = (-rise, bend - rise);
    let path = format!(
        "M0 {start}h10Q24 {start} 24 {turned}V{}Q24 0 38 0h9m-4-4 4 4-4 4",
        -bend
    );
    html! { <svg class="graph-edge" viewBox="0 -1 48 2" preserveAspectRatio="none" aria-hidden="true"><path d={path} /></svg> }
}

fn node(job: Job, is_between: bool, chosen: Option<JobIndex>, view: &ViewProps) -> Html {
    let (name, role, index) = (job.name(), job.role.name(), job.index);
    let setup = name
        .split_once(']')
        .map_or("", |(setup, _)| setup.trim_start_matches('['));
    let rest = name.split_once("):").map_or("", |(_, rest)| rest);
    let class = classes!(
        "graph-node",
        role,
        is_between.then_some("between"),
        view.mark(index, chosen)
    );
    let view = view.clone();
    html! {
        <button type="button" {class} title={format!("{name}\n{}", job.runner())} onclick={move |_| view.choose(Some(index))}>
            <span class="graph-title">
                <span class="visually-hidden">{role}</span>
                <b class="truncate">{&*job.job_type().name}</b>{gpu_badge(&job)}
            </span>
            <span class="muted small truncate">{format!("{setup} {}{rest}", job.cpu())}</span>
        </button>
    }
}
