//! A sheet's jobs, filtered, grouped, sorted and counted.

use std::cmp::Reverse;

use fanout_matrix::Tally;
use fanout_syntax::{Order, counted, thousands};

use super::{JobSheet, JobStatus, SheetColumn};

/// As [`SheetQuery::group`], asks for one flat list however long it is.
pub const UNGROUPED: &str = "none";
/// More jobs than this are first shown as an overview.
pub(super) const MANY_JOBS: usize = 60;

/// Columns are given by name, and a name that the sheet lacks is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetQuery {
    /// Words that must all appear, in any letter case. `cxx:gcc` looks in one column, and a
    /// leading `!` turns a word round.
    pub filter: String,
    /// A leading `-` reverses the order. Without a column, the order is CI's.
    pub sort: String,
    /// Without a column, many jobs are grouped by the sheet's `overview`.
    pub group: String,
}

/// The jobs that share a value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JobSection {
    /// Empty when the jobs are not grouped.
    pub title: String,
    pub jobs: Vec<usize>,
    pub gpu_jobs: usize,
}

impl JobSheet {
    /// The column that the query's jobs are grouped by.
    pub fn grouping(&self, query: &SheetQuery) -> Option<&SheetColumn> {
        if query.group == UNGROUPED {
            return None;
        }
        self.column(&query.group).or_else(|| {
            let overview = self
                .column(self.overview)
                .filter(|_| self.count() > MANY_JOBS)?;
            let first = overview.cell(0);
            let differs = (1..self.count())
                .rev()
                .any(|job| overview.cell(job) != first);
            differs.then_some(overview)
        })
    }

    /// In natural order of their titles, but in an overview the largest comes first. None is empty.
    pub fn sections(&self, query: &SheetQuery) -> Vec<JobSection> {
        let mut jobs = self.matching(&query.filter);
        if let Some(column) = self.column(query.sort.trim_start_matches('-')) {
            jobs = sorted(jobs, column, query.sort.starts_with('-'));
        }
        let mut sections = match self.grouping(query) {
            Some(column) if column.name == self.overview => {
                let mut sections = grouped(&jobs, column);
                sections.order_by_key(|section| Reverse(section.jobs.len()));
                sections
            }
            Some(column) => grouped(&jobs, column),
            None => vec![JobSection {
                jobs,
                ..JobSection::default()
            }],
        };
        sections.retain(|section| !section.jobs.is_empty());
        for section in &mut sections {
            let jobs = section.jobs.iter();
            section.gpu_jobs = jobs.filter(|&&job| self.source.is_on_gpu(job)).count();
        }
        sections
    }

    /// What a heading says after its count of jobs, such as "12 on GPUs" and "9.4 hours".
    pub fn totals(&self, section: &JobSection) -> Vec<String> {
        let on_gpus = match section.gpu_jobs {
            0 => String::new(),
            1 => "1 on a GPU".into(),
            count => format!("{} on GPUs", thousands(count)),
        };
        let totals = self
            .columns
            .iter()
            .filter_map(|column| column.total.as_ref());
        let totals = totals.map(|total| total(&section.jobs));
        let all = [on_gpus].into_iter().chain(totals);
        all.filter(|text| !text.is_empty()).collect()
    }

    /// How many of the jobs have each status, in order of first appearance.
    pub fn status_counts(&self, jobs: &[usize]) -> Vec<(JobStatus, usize)> {
        let mut counts: Vec<(JobStatus, usize)> = Vec::new();
        for status in jobs.iter().map_while(|&job| self.status(job)) {
            match counts.iter_mut().find(|(seen, _)| *seen == status) {
                Some((_, count)) => *count += 1,
                None => counts.push((status, 1)),
            }
        }
        counts
    }

    /// Such as "2 of 6 jobs match."; None if all do.
    pub fn match_count(&self, sections: &[JobSection]) -> Option<String> {
        let matches: usize = sections.iter().map(|section| section.jobs.len()).sum();
        let all = counted(self.count(), "job");
        (matches < self.count()).then(|| format!("{} of {all} match.", thousands(matches)))
    }

    /// The jobs that a filter lets through, in CI's order.
    pub fn matching(&self, filter: &str) -> Vec<usize> {
        if filter.is_empty() {
            return (0..self.count()).collect();
        }
        // Split so that the source's words join again into just what was typed.
        let words = filter.split(' ');
        let added = &self.columns[self.own_columns..];
        let (mut in_cells, own): (Vec<_>, Vec<_>) = words.partition(|word| {
            let scope = word.trim_start_matches('!').split_once(':');
            scope.is_some_and(|(name, _)| added.iter().any(|column| column.name == name))
        });
        let mut jobs = self.source.matching(&own.join(" ")).unwrap_or_else(|| {
            in_cells.extend(own);
            (0..self.count()).collect()
        });
        for word in in_cells.iter().flat_map(|words| words.split(',')) {
            self.keep_with_word(&mut jobs, word);
        }
        jobs
    }

    fn keep_with_word(&self, jobs: &mut Vec<usize>, word: &str) {
        let is_wanted = !word.starts_with('!');
        let word = word.trim_start_matches('!');
        let scoped = word
            .split_once(':')
            .and_then(|(name, text)| Some((std::slice::from_ref(self.column(name)?), text)));
        let (columns, text) = scoped.unwrap_or((&self.columns, word));
        let text = text.to_lowercase();
        let has = |job, column: &SheetColumn| column.cell(job).text.to_lowercase().contains(&text);
        if !text.is_empty() {
            jobs.retain(|&job| columns.iter().any(|column| has(job, column)) == is_wanted);
        }
    }
}

/// Equal cells keep CI's order, in either direction.
fn sorted(jobs: Vec<usize>, column: &SheetColumn, descending: bool) -> Vec<usize> {
    let mut tally = Tally::default();
    let mut keyed: Vec<_> = jobs
        .into_iter()
        .map(|job| {
            let cell = column.cell(job);
            (cell.order, tally.place(|out| out.push_str(&cell.text)), job)
        })
        .collect();
    let ranks = tally.ranks();
    keyed.order_by_key(|&(order, place, _)| match descending {
        true => (!order, !ranks[place]),
        false => (order, ranks[place]),
    });
    keyed.into_iter().map(|(.., job)| job).collect()
}

fn grouped(jobs: &[usize], column: &SheetColumn) -> Vec<JobSection> {
    let mut tally = Tally::default();
    let mut places = Vec::with_capacity(jobs.len());
    let (mut likeness, mut place) = (None, 0);
    for &job in jobs {
        let own = (column.likeness)(job);
        if likeness.replace(own) != Some(own) {
            let cell = column.cell(job);
            let mark = match cell.is_usual_default {
                true => " (usual default)",
                false => "",
            };
            place = tally.place(|out| out.extend([&cell.text, mark]));
        }
        places.push(place);
    }
    let ranks = tally.ranks();
    let section = |text: String| JobSection {
        title: match text.is_empty() {
            true => column.when_empty.into(),
            false => format!("{}{text}", column.prefix),
        },
        ..JobSection::default()
    };
    let mut sections: Vec<_> = tally.into_sorted().into_iter().map(section).collect();
    for (&job, place) in jobs.iter().zip(places) {
        sections[ranks[place]].jobs.push(job);
    }
    sections
}
