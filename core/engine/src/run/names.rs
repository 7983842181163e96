//! Joins GitHub's names of jobs to a plan's, by group and name. Ids are left out, since they shift.

use fanout_matrix::Job;
use rustc_hash::FxHashMap;

/// Where the name that the matrix gives a job begins.
const NAME_START: &str = " / [CTK";

/// The parts of `GROUP / NAME` or `GROUP / STAGE / NAME`. The names of calling jobs may stand in front.
pub(super) struct ListedName<'a> {
    pub group: &'a str,
    /// Empty for a standalone job.
    pub stage: &'a str,
    pub name: &'a str,
}

impl<'a> ListedName<'a> {
    /// None for a job that is not of the matrix.
    pub(super) fn parse(listed: &'a str) -> Option<Self> {
        Self::split_at(listed, listed.find(NAME_START)?)
    }

    /// GitHub lists the consumers that it skips as one job, with an expression for its name.
    pub(super) fn parse_skipped_consumers(listed: &'a str) -> Option<Self> {
        let parts = Self::split_at(listed, listed.rfind(" / ")?)?;
        (!parts.stage.is_empty() && parts.name.contains("matrix.name")).then_some(parts)
    }

    fn split_at(listed: &'a str, at: usize) -> Option<Self> {
        let (before, name) = (&listed[..at], listed[at..].strip_prefix(" / ")?);
        // A group names a project and two compilers, so it has spaces. A stage's id has none.
        let staged = before
            .rsplit_once(" / ")
            .filter(|split| !split.1.contains(' '));
        let (group, stage) = staged.unwrap_or((before, ""));
        Some(Self {
            group: bare_group(group),
            stage,
            name,
        })
    }
}

/// A group's name without its callers, and without the `[workflow] ` that a plan of several workflows adds.
pub(super) fn bare_group(group: &str) -> &str {
    let group = group.rsplit(" / ").next().unwrap_or(group);
    let rest = group
        .strip_prefix('[')
        .and_then(|rest| rest.split_once("] "));
    rest.map_or(group, |split| split.1)
}

/// A leg's name without the values that GitHub adds from the job's matrix.
pub(super) fn job_stem(name: &str) -> &str {
    name.split(" (").next().unwrap_or(name)
}

/// A value for each group and name.
#[derive(Default)]
pub(super) struct ByJobName<T> {
    pub values: Vec<T>,
    groups: FxHashMap<String, NamesOfGroup>,
}

#[derive(Default)]
struct NamesOfGroup {
    whole: FxHashMap<String, usize>,
    /// What is left of the names that GitHub has cut short.
    prefixes: Vec<(String, usize)>,
}

impl<T: Default> ByJobName<T> {
    pub(super) fn entry(&mut self, listed: &ListedName) -> &mut T {
        let group = self.groups.entry(listed.group.to_owned()).or_default();
        let at = *group
            .whole
            .entry(listed.name.to_owned())
            .or_insert(self.values.len());
        if at == self.values.len() {
            self.values.push(T::default());
            let prefix = listed.name.strip_suffix("...");
            group
                .prefixes
                .extend(prefix.map(|prefix| (prefix.to_owned(), at)));
        }
        &mut self.values[at]
    }

    /// The index in `values` of a planned job's value.
    pub(super) fn find(&self, job: &Job) -> Option<usize> {
        let group = self.groups.get(bare_group(&job.group().name))?;
        let name = job.name();
        group.whole.get(&name).copied().or_else(|| {
            let fitting = group
                .prefixes
                .iter()
                .filter(|(prefix, _)| name.starts_with(prefix));
            fitting
                .max_by_key(|(prefix, _)| prefix.len())
                .map(|found| found.1)
        })
    }
}
