//! The rows of the job table: filtered, sorted and grouped, with consumers under their producer.

use fanout_matrix::{Column, JobFilter, JobIndex, Plan, Role, Tally};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableQuery {
    /// Words that must all appear, in any letter case. `cxx:gcc` looks in one column, and a
    /// leading `!` turns a word round.
    pub filter: String,
    /// None keeps CI's order.
    pub sort: Option<Column>,
    pub descending: bool,
    pub group: Option<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableRow {
    Heading {
        title: String,
        jobs: usize,
    },
    /// `is_context` marks a producer that is shown only because a consumer matched.
    Job {
        index: JobIndex,
        is_context: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JobTable {
    pub rows: Vec<TableRow>,
    /// The jobs that the filter lets through.
    pub matches: usize,
}

fn ranks(plan: &Plan, jobs: &[JobIndex], column: Option<Column>) -> (Vec<usize>, Vec<String>) {
    let Some(column) = column else {
        return (vec![0; jobs.len()], Vec::new());
    };
    let mut tally = Tally::default();
    let places: Vec<_> = jobs
        .iter()
        .map(|&index| tally.place(|out| column.write(&plan.job(index), out)))
        .collect();
    let ranks = tally.ranks();
    (
        places.into_iter().map(|place| ranks[place]).collect(),
        tally.into_sorted(),
    )
}

impl JobTable {
    /// A producer appears, as context, above each run of its consumers that the order sets apart from it.
    pub fn new(plan: &Plan, query: &TableQuery) -> Self {
        let shown = JobFilter::typed(&plan.workspace, &query.filter).jobs(plan);
        let (groups, titles) = ranks(plan, &shown, query.group);
        let (sorts, _) = ranks(plan, &shown, query.sort);
        let flip = |rank: usize| {
            if query.descending {
                usize::MAX - rank
            } else {
                rank
            }
        };
        let mut order: Vec<_> = shown
            .iter()
            .enumerate()
            .map(|(at, &index)| (groups[at], flip(sorts[at]), index))
            .collect();
        order.sort();

        let mut rows = Vec::with_capacity(shown.len());
        for members in order.chunk_by(|a, b| a.0 == b.0) {
            if let Some(column) = query.group {
                rows.push(TableRow::Heading {
                    title: column.label(&titles[members[0].0]).into(),
                    jobs: members.len(),
                });
            }
            let mut above = None;
            for &(_, _, index) in members {
                let job = plan.job(index);
                let producer = job.producer().map(|producer| producer.index);
                if let Some(index) = producer.filter(|_| producer != above) {
                    rows.push(TableRow::Job {
                        index,
                        is_context: true,
                    });
                }
                above = producer.or((job.role == Role::Producer).then_some(index));
                rows.push(TableRow::Job {
                    index,
                    is_context: false,
                });
            }
        }
        Self {
            rows,
            matches: shown.len(),
        }
    }
}
