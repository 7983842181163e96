//! The rows of the job table: filtered, sorted and grouped, with consumers under their producer.

use fanout_matrix::{Column, Job, JobIndex, Plan, Role, Tally};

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

struct Word {
    column: Option<Column>,
    text: String,
    wanted: bool,
}

struct Filter {
    words: Vec<Word>,
    scratch: String,
}

impl Filter {
    fn new(filter: &str) -> Self {
        let words = filter.split([' ', ',']).map(|word| {
            let (wanted, word) = word
                .strip_prefix('!')
                .map_or((true, word), |rest| (false, rest));
            let scoped = word
                .split_once(':')
                .and_then(|(name, text)| Some((Some(Column::named(name)?), text)));
            let (column, text) = scoped.unwrap_or((None, word));
            Word {
                column,
                text: text.to_ascii_lowercase(),
                wanted,
            }
        });
        Self {
            words: words.filter(|word| !word.text.is_empty()).collect(),
            scratch: String::new(),
        }
    }

    fn matches(&mut self, job: &Job) -> bool {
        let text = &mut self.scratch;
        self.words.iter().all(|word| {
            text.clear();
            for column in word
                .column
                .as_ref()
                .map_or(&Column::TABLE[..], std::slice::from_ref)
            {
                column.write(job, text);
                text.push('\n');
            }
            // People type keys, such as `libcudacxx`, where the table shows names.
            if matches!(word.column, None | Some(Column::Project)) {
                text.extend([&*job.project().key, "\n"]);
            }
            if matches!(word.column, None | Some(Column::Gpu)) {
                text.extend([job.runs_on().map_or("", |gpu| &gpu.key), "\n"]);
            }
            if word.column.is_none() {
                job.write_name(text);
            }
            text.make_ascii_lowercase();
            text.contains(&word.text) == word.wanted
        })
    }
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
        let mut filter = Filter::new(&query.filter);
        let shown: Vec<_> = plan
            .jobs()
            .filter(|job| filter.matches(job))
            .map(|job| job.index)
            .collect();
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
