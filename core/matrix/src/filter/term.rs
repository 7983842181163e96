//! One condition on a job.

use fanout_syntax::{excerpt, listed};

use crate::describe::Column;
use crate::expand::Spec;
use crate::matrix::{Id, JobType, Matrix, Tag};
use crate::sm::{Arch, Certainty, Targets};

/// One thing that a job must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FilterTerm {
    /// This job type, or one that the project's `job_map` makes of it.
    Job(Id<JobType>),
    /// Exactly this text in the column.
    Value(Column, String),
    /// This text, which is in lower case, within one column or anywhere.
    Contains(Option<Column>, String),
    /// An architecture among those that the job's `sm` names, or that it usually builds without one.
    Builds(Arch),
    /// A tag by its key, with this value as written or as resolved.
    Tagged(String, String),
    /// A job's name as CI gives it, or the start of one.
    Name {
        text: String,
        is_whole: bool,
    },
    Not(Box<FilterTerm>),
    Either(Vec<FilterTerm>),
}

impl FilterTerm {
    /// The column that it is about, if it is about one.
    pub(crate) fn column(&self) -> Option<Column> {
        match self {
            Self::Job(_) => Some(Column::Job),
            Self::Value(column, _) => Some(*column),
            Self::Contains(column, _) => *column,
            Self::Builds(_) => Some(Column::Sm),
            Self::Tagged(key, _) => Column::named(key),
            Self::Name { .. } => None,
            Self::Not(term) => term.column(),
            Self::Either(terms) => terms.first()?.column(),
        }
    }

    pub fn holds_for(&self, job: &Spec) -> bool {
        match self {
            Self::Job(wanted) => {
                let mut mappings =
                    (job.project().job_map.iter()).filter(|mapping| mapping.from == *wanted);
                job.job == *wanted
                    || mappings.any(|mapping| mapping.to.iter().flatten().any(|&to| to == job.job))
            }
            Self::Value(column, text) => column.text(job) == *text,
            Self::Contains(column, text) => searched_text(job, *column).contains(text),
            Self::Builds(arch) => builds(&Targets::of(job), *arch),
            Self::Tagged(key, text) => has_tag(job, key, text),
            Self::Name { text, is_whole } => {
                let name = job.name();
                let start = if *is_whole {
                    Some(&*name)
                } else {
                    name.get(..text.len())
                };
                start.is_some_and(|start| start.eq_ignore_ascii_case(text))
            }
            Self::Not(term) => !term.holds_for(job),
            Self::Either(terms) => terms.iter().any(|term| term.holds_for(job)),
        }
    }

    /// Whether it holds only because a job without `sm` is taken to build the usual default.
    pub(crate) fn holds_by_default(&self, job: &Spec) -> bool {
        match self {
            Self::Builds(_) => Targets::of(job).certainty == Certainty::UsualDefault,
            Self::Either(terms) => {
                let mut holding = terms.iter().filter(|term| term.holds_for(job));
                holding.all(|term| term.holds_by_default(job))
            }
            _ => false,
        }
    }

    pub fn label(&self, matrix: &Matrix) -> String {
        match self {
            Self::Job(job) => matrix.jobs[*job].key.to_string(),
            Self::Value(column, text) => column.phrase(text),
            Self::Contains(Some(column), text) => excerpt(&format!("{}={text}", column.name())),
            Self::Contains(None, text) => excerpt(text),
            Self::Builds(arch) => Column::Sm.phrase(&arch.to_string()),
            Self::Tagged(key, text) => excerpt(&format!("{key}={text}")),
            Self::Name { text, .. } => text.clone(),
            Self::Not(term) => match &**term {
                Self::Value(Column::Gpu, text) if text.is_empty() => "a GPU".into(),
                term => format!("not {}", term.label(matrix)),
            },
            Self::Either(terms) => listed(terms.iter().map(|term| term.label(matrix)), "or"),
        }
    }

    /// What a job for which it does not hold has instead.
    pub(crate) fn instead(&self, job: &Spec) -> String {
        match (self, self.column()) {
            (_, Some(column)) => column.phrase(&column.text(job)),
            (Self::Tagged(..), _) => Column::Options.phrase(&Column::Options.text(job)),
            _ => job.name(),
        }
    }

    /// The words in it that name nothing.
    pub(super) fn free_words(&self) -> Vec<&str> {
        match self {
            Self::Contains(None | Some(Column::Project | Column::Job | Column::Gpu), text) => {
                vec![text]
            }
            Self::Not(term) => term.free_words(),
            Self::Either(terms) => terms.iter().flat_map(Self::free_words).collect(),
            _ => Vec::new(),
        }
    }
}

/// A plain number stands for its `a` and `f` variants too.
fn builds(targets: &Targets, wanted: Arch) -> bool {
    let is_wanted = |arch: &Arch| *arch == wanted || Arch::plain(arch.number) == wanted;
    targets
        .machine_code
        .iter()
        .chain(&targets.ptx)
        .any(is_wanted)
}

fn has_tag(job: &Spec, key: &str, text: &str) -> bool {
    let mut axes = job.entry.axes.iter();
    let Some(axis) = axes.find(|axis| &*job.matrix.tags[axis.tag].key == key) else {
        return false;
    };
    let resolved = axis
        .meaning
        .map_or_else(|| job.value_on(axis), |tag| job.carried(tag));
    let Some(resolved) = resolved else {
        return false;
    };
    if matches!(
        axis.meaning,
        Some(Tag::Args | Tag::CmakeOptions | Tag::Environment)
    ) {
        let mut items = resolved.node.items().iter();
        return items.any(|item| {
            item.value
                .to_text()
                .to_lowercase()
                .contains(&text.to_lowercase())
        });
    }
    let written = axis
        .choice(job.combination.ordinal)
        .map(|choice| &choice.value);
    (written.into_iter().chain([resolved])).any(|value| value.text.eq_ignore_ascii_case(text))
}

/// In lower case, and with keys such as `libcudacxx`, which people type where the table shows names.
fn searched_text(job: &Spec, column: Option<Column>) -> String {
    let mut text = String::new();
    for column in column
        .as_ref()
        .map_or(&Column::TABLE[..], std::slice::from_ref)
    {
        column.write(job, &mut text);
        text.push('\n');
    }
    if matches!(column, None | Some(Column::Project)) {
        text.extend([&*job.project().key, "\n"]);
    }
    if matches!(column, None | Some(Column::Gpu)) {
        text.extend([job.runs_on().map_or("", |gpu| &gpu.key), "\n"]);
    }
    if column.is_none() {
        job.write_name(&mut text);
    }
    text.to_lowercase()
}
