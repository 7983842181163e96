//! What a workflow covers: the job types, compilers and hardware with which each project has a job.

use std::cmp::Ordering;

use fanout_syntax::{Order, listed, natural_key};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Column;
use crate::expand::Spec;
use crate::index::EntryIndex;
use crate::matrix::Tag;
use crate::plan::Plan;

const AXES: [Column; 7] = [
    Column::Job,
    Column::Host,
    Column::Toolkit,
    Column::Std,
    Column::Device,
    Column::Gpu,
    Column::Cpu,
];

/// One value with which a project has a job.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Covered {
    /// The key under `projects`.
    pub project: String,
    pub axis: Column,
    /// As an entry writes it: `gcc7`, `13.3`, `t4`.
    pub value: String,
}

impl Covered {
    /// A job without `std` counts with the standard that its script usually builds.
    pub fn by(job: &Spec) -> impl Iterator<Item = Self> + use<> {
        let value = |axis| match axis {
            Column::Host => Some(job.matrix.host_key(job.combination.host)),
            Column::Std => job.text(Tag::Std).or(job.usual_std()).map(String::from),
            Column::Device => job.device().map(|device| device.key.to_string()),
            Column::Gpu => job.runs_on().map(|gpu| gpu.key.to_string()),
            _ => Some(axis.text(job)),
        };
        let covered = |axis| {
            Some(Self {
                project: job.project().key.to_string(),
                axis,
                value: value(axis)?,
            })
        };
        AXES.map(covered).into_iter().flatten()
    }

    /// The value without its version: `gcc` for `gcc7`, and nothing for a toolkit or a standard.
    pub fn family(&self) -> &str {
        self.value
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
    }

    /// Whether this is a later version of the same compiler, toolkit or standard, for the same project.
    pub fn is_later_than(&self, other: &Self) -> bool {
        matches!(self.axis, Column::Host | Column::Toolkit | Column::Std)
            && (&self.project, self.axis, self.family())
                == (&other.project, other.axis, other.family())
            && natural_key(&self.value) > natural_key(&other.value)
    }

    /// By project, then by axis, then by value.
    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |one: &Self| AXES.iter().position(|&axis| axis == one.axis);
        ((&self.project, rank(self)).cmp(&(&other.project, rank(other))))
            .then_with(|| natural_key(&self.value).cmp(&natural_key(&other.value)))
    }

    /// The value as a sentence holds it: `test jobs`, `CTK 12.0`, `the t4 pool`.
    pub fn phrase(&self) -> String {
        match self.axis {
            Column::Job => format!("`{}` jobs", self.value),
            Column::Device => format!("{} as device compiler", self.value),
            Column::Gpu => format!("the {} pool", self.value),
            axis => axis.phrase(&self.value),
        }
    }

    /// `cub with gcc7 and CTK 12.0; thrust with gcc7`, for values that are in order.
    pub fn sum_up(values: &[Self]) -> String {
        let mut projects = Vec::<(Vec<&str>, String)>::new();
        for own in values.chunk_by(|one, next| one.project == next.project) {
            let phrases = listed(own.iter().map(Self::phrase), "and");
            match projects.iter_mut().find(|(_, same)| *same == phrases) {
                Some((names, _)) => names.push(&own[0].project),
                None => projects.push((vec![&own[0].project], phrases)),
            }
        }
        let parts = projects.iter();
        let parts =
            parts.map(|(names, phrases)| format!("{} with {phrases}", listed(names, "and")));
        parts.collect::<Vec<_>>().join("; ")
    }
}

impl Plan {
    pub fn covered(&self) -> FxHashSet<Covered> {
        let jobs = self.occurrences.indices().map(|at| self.spec(at));
        jobs.flat_map(|job| Covered::by(&job)).collect()
    }

    /// For each entry, what deleting it would lose, in order.
    pub fn covered_alone(&self) -> IndexVec<EntryIndex, Vec<Covered>> {
        let mut givers = FxHashMap::<Covered, Option<EntryIndex>>::default();
        for job in self.occurrences.indices().map(|at| self.spec(at)) {
            let entry = job.combination.entry;
            for covered in Covered::by(&job) {
                let only = givers.entry(covered).or_insert(Some(entry));
                *only = only.filter(|&only| only == entry);
            }
        }
        let mut alone: IndexVec<_, _> = self.entries.iter().map(|_| Vec::new()).collect();
        for (covered, entry) in givers {
            if let Some(entry) = entry {
                alone[entry].push(covered);
            }
        }
        alone
            .iter_mut()
            .for_each(|own| own.order_by(Covered::order));
        alone
    }

    /// What deleting the entry would lose, in a sentence. None while the plan has errors.
    pub fn about_covering(&self, entry: EntryIndex) -> Option<String> {
        let workflow = &self.part_of(entry).workflow.name;
        self.is_accepted().then(|| match self.covered_alone()[entry].as_slice() {
            [] => format!("Other entries of `{workflow}` also cover each of its job types, compilers, toolkits, standards, GPUs and CPUs."),
            alone => format!("In `{workflow}`, it alone covers {}.", Covered::sum_up(alone)),
        })
    }
}
