//! What a word of a filter names in the matrix.

use fanout_syntax::{Node, Span, Style, Value};

use super::FilterTerm;
use crate::describe::Column;
use crate::matrix::{CPUS, DefinitionTable, Found, Id, Matrix};
use crate::sm::Arch;

/// Where a word without a tag is looked up, in this order.
const BARE: [Column; 9] = [
    Column::Project,
    Column::Job,
    Column::Host,
    Column::Toolkit,
    Column::Gpu,
    Column::Device,
    Column::Cpu,
    Column::Os,
    Column::Std,
];

/// What people write just before a number, as in `c++20`.
const PREFIXES: [(&str, Column); 7] = [
    ("c++", Column::Std),
    ("sm_", Column::Sm),
    ("sm", Column::Sm),
    ("ctk", Column::Toolkit),
    ("cuda", Column::Toolkit),
    ("python", Column::Python),
    ("py", Column::Python),
];

/// What stands before the `:` or `=` of a word.
#[derive(Clone, PartialEq)]
pub(super) enum Scope {
    Column(Column),
    /// A tag that has no column.
    Tag(String),
}

impl Scope {
    pub(super) fn named(matrix: &Matrix, key: &str) -> Option<Self> {
        let key = key.to_ascii_lowercase();
        let prefixed = PREFIXES.into_iter().find(|(prefix, _)| *prefix == key);
        let column = Column::named(if key == "jobs" { "job" } else { &key });
        match column.or(prefixed.map(|(_, column)| column)) {
            Some(column) => Some(Self::Column(column)),
            None => matrix.tags.by_key(&key).map(|_| Self::Tag(key)),
        }
    }

    /// A value that names nothing is searched for in the column.
    pub(super) fn term(&self, matrix: &Matrix, value: &str) -> FilterTerm {
        match self {
            Self::Tag(key) => FilterTerm::Tagged(key.clone(), value.into()),
            Self::Column(column) => {
                named_in(matrix, *column, value).unwrap_or_else(|| match column {
                    Column::Std | Column::Sm if value.starts_with(char::is_alphabetic) => {
                        FilterTerm::Tagged(column.name().into(), value.into())
                    }
                    _ => FilterTerm::Contains(Some(*column), value.to_lowercase()),
                })
            }
        }
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// In lower case, and without the first of the prefixes that it has.
fn without_prefix(word: &str, prefixes: &[&str]) -> String {
    let word = word.to_ascii_lowercase();
    let rest = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix));
    rest.unwrap_or(&word).into()
}

/// The term of one word that has no tag.
pub(super) fn bare(matrix: &Matrix, word: &str) -> FilterTerm {
    let lowered = word.to_lowercase();
    let prefixed = |(prefix, column): (&str, Column)| {
        let value = lowered.strip_prefix(prefix)?.trim_matches(['{', '}']);
        is_number(value).then(|| Scope::Column(column).term(matrix, value))
    };
    let (family, version) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    (BARE
        .into_iter()
        .find_map(|column| named_in(matrix, column, word)))
    .or_else(|| PREFIXES.into_iter().find_map(prefixed))
    .or_else(|| any_version(matrix, family.trim_end_matches('-'), version))
    .unwrap_or_else(|| match &*lowered {
        "gpu" => FilterTerm::Not(Box::new(FilterTerm::Value(Column::Gpu, String::new()))),
        _ => FilterTerm::Contains(None, lowered.clone()),
    })
}

/// Two words that make one term: `gcc 12`, `ctk 12.0`, `gpu h100`.
pub(super) fn pair(matrix: &Matrix, first: &str, second: &str) -> Option<FilterTerm> {
    let scoped = || match Scope::named(matrix, first)? {
        // `python` is a project too, and only a version such as 3.13 makes it the tag.
        Scope::Column(Column::Python) if !second.starts_with("3.") => None,
        Scope::Column(column) if !is_number(second) => named_in(matrix, column, second),
        scope => Some(scope.term(matrix, second)),
    };
    versioned(matrix, first, second).or_else(scoped)
}

/// A compiler's family and then its version, unless the number can only be a toolkit or a standard.
pub(super) fn versioned(matrix: &Matrix, family: &str, version: &str) -> Option<FilterTerm> {
    let undefined = any_version(matrix, family, version)?;
    let is_other = |column| named_in(matrix, column, version).is_some();
    named_in(matrix, Column::Host, &format!("{family}{version}"))
        .or((!is_other(Column::Toolkit) && !is_other(Column::Std)).then_some(undefined))
}

/// A version that the matrix lacks, or the start of several.
fn any_version(matrix: &Matrix, family: &str, version: &str) -> Option<FilterTerm> {
    let family = &matrix.hosts[by_key_or_name(&matrix.hosts, family, |family| &family.name)?];
    let label = format!("{}{version}", family.name).to_lowercase();
    is_number(version).then_some(FilterTerm::Contains(Some(Column::Host), label))
}

/// A display name of several words, such as `CCCL C Parallel`.
pub(super) fn by_display_name(matrix: &Matrix, words: &str) -> Option<FilterTerm> {
    let columns = [Column::Project, Column::Job, Column::Gpu];
    columns
        .into_iter()
        .find_map(|column| named_in(matrix, column, words))
}

fn named_in(matrix: &Matrix, column: Column, word: &str) -> Option<FilterTerm> {
    let node = |text: &str| Node {
        value: Value::Text(text.into()),
        span: Span::default(),
        style: Style::Plain,
    };
    let value = |text: &str| Some(FilterTerm::Value(column, text.into()));
    let one_of = |names: [&str; 2]| {
        value(
            names
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(word))?,
        )
    };
    let (projects, gpus, devices) = (&matrix.projects, &matrix.gpus, &matrix.device_compilers);
    match column {
        Column::Project => {
            value(&projects[by_key_or_name(projects, word, |project| &project.name)?].name)
        }
        Column::Job => by_key_or_name(&matrix.jobs, word, |job| &job.name).map(FilterTerm::Job),
        Column::Gpu => value(&gpus[by_key_or_name(gpus, word, |gpu| &gpu.name)?].name),
        Column::Device => {
            value(&devices[by_key_or_name(devices, word, |device| &device.name)?].name)
        }
        Column::Toolkit => {
            let name = node(matrix.toolkit_vocabulary().respelt(word)?);
            value(&matrix.toolkits[matrix.toolkit_named(&name).ok()?.0].key)
        }
        // A bare family stands for any of its versions, unlike in an entry.
        Column::Host | Column::Family => Some(
            match by_key_or_name(&matrix.hosts, word, |family| &family.name) {
                Some(family) => {
                    FilterTerm::Value(Column::Family, matrix.hosts[family].name.to_string())
                }
                None => {
                    let name = node(matrix.host_vocabulary().respelt(word)?);
                    let (host, found) = matrix.host_named(&name).ok()?;
                    match found {
                        Found::AsNewest => {
                            FilterTerm::Value(Column::Family, matrix.host(host).0.name.to_string())
                        }
                        _ => FilterTerm::Value(Column::Host, matrix.host_label(host)),
                    }
                }
            },
        ),
        Column::Cpu => match &*word.to_ascii_lowercase() {
            "aarch64" => value("arm64"),
            "x86_64" | "x86-64" | "x64" => value("amd64"),
            _ => one_of(CPUS),
        },
        Column::Os => one_of(["linux", "windows"]),
        Column::Std => {
            let std = without_prefix(word, &["c++", "cxx", "cpp"]);
            let is_standard = |std: u8| (11..50).contains(&std) && std % 3 == 2;
            value(&std).filter(|_| std.parse().is_ok_and(is_standard))
        }
        Column::Sm => {
            // NVIDIA's tables give SM 90 as compute capability 9.0.
            let number = without_prefix(word, &["sm_", "sm", "compute_"]).replacen('.', "", 1);
            Arch::parse(&number).map(FilterTerm::Builds)
        }
        Column::Python => {
            let version = without_prefix(word, &["python", "py"]);
            value(&version).filter(|_| version.len() >= "3.10".len() && is_number(&version))
        }
        _ => None,
    }
}

fn by_key_or_name<T>(
    table: &DefinitionTable<T>,
    word: &str,
    name: fn(&T) -> &str,
) -> Option<Id<T>> {
    let by_key = table
        .ids()
        .find(|&id| table[id].key.eq_ignore_ascii_case(word));
    by_key.or_else(|| {
        table
            .ids()
            .find(|&id| name(&table[id]).eq_ignore_ascii_case(word))
    })
}
