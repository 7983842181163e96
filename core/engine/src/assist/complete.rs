//! The tags and values that the loaded matrix allows at the cursor.

use fanout_matrix::{
    CPUS, DefinitionTable, Field, Host, KEYWORDS, Matrix, StdKeyword, Tag, Tally, alias_names,
    host_alias,
};
use fanout_syntax::{Order, Source, Span, yaml_quote};

use super::cursor::CursorContext;
use super::hover::{about_job, stds_of};
use super::sections::{Values, fields_at, values_at};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub detail: String,
    pub insert: String,
}

/// What could replace `span`, unfiltered: those that start with what is typed, then the others.
pub struct Completions {
    pub span: Span,
    pub items: Vec<Completion>,
}

/// `source` may be broken; `matrix` is the last one that could be read.
pub fn complete(matrix: &Matrix, source: &Source, offset: usize) -> Option<Completions> {
    let cursor = CursorContext::at(&source.text, offset)?;
    let touches_colon = source.text[..cursor.word.start].ends_with(':');
    let name_alone = source.text[cursor.word.end..].starts_with([':', '"', '\'']);
    let mut items = match (fields_at(&source.text[..offset]), cursor.tag) {
        (None, Some(tag)) => values(matrix, Tag::named(tag)?, &cursor, touches_colon),
        (None, None) => {
            let tags = matrix.tags.iter();
            keys(
                tags.map(|tag| (&*tag.key, tag.meaning.map_or("", Tag::about))),
                &cursor,
                name_alone,
            )
        }
        (Some(fields), Some(_)) => field_values(matrix, fields, &cursor, touches_colon)?,
        (Some(fields), None) => keys(
            fields.iter().map(|field| (field.key, field.kind.wanted())),
            &cursor,
            name_alone,
        ),
    };
    let typed = source.text[cursor.word.clone()]
        .replace(['\'', '"'], "")
        .to_lowercase();
    items.order_by_key(|item| !item.label.to_lowercase().starts_with(&typed));
    (!items.is_empty()).then_some(Completions {
        span: Span::new(source.id, cursor.word),
        items,
    })
}

/// Those of the keys, each with its description, that the entry does not have yet.
fn keys<'a>(
    known: impl Iterator<Item = (&'a str, &'a str)>,
    cursor: &CursorContext,
    name_alone: bool,
) -> Vec<Completion> {
    let completion = |(key, about): (&str, &str)| Completion {
        label: key.into(),
        detail: about.replace('`', ""),
        insert: if name_alone {
            key.into()
        } else {
            format!("{key}: ")
        },
    };
    let unused = known.filter(|(key, _)| !cursor.earlier_tags.contains(key));
    unused.map(completion).collect()
}

fn field_values(
    matrix: &Matrix,
    fields: &[Field],
    cursor: &CursorContext,
    touches_colon: bool,
) -> Option<Vec<Completion>> {
    let words = match values_at(matrix, fields, cursor)? {
        Values::OfTag(tag) => return Some(values(matrix, tag, cursor, touches_colon)),
        Values::Words(words) => words,
    };
    let completion = |label: String| Completion {
        insert: format!("{}{label}", if touches_colon { " " } else { "" }),
        detail: String::new(),
        label,
    };
    Some(words.into_iter().map(completion).collect())
}

fn values(
    matrix: &Matrix,
    tag: Tag,
    cursor: &CursorContext,
    touches_colon: bool,
) -> Vec<Completion> {
    let complete = |(label, detail): (String, String)| {
        let is_number = matches!(tag, Tag::Std | Tag::Sm) && label.parse::<u32>().is_ok();
        let value = match () {
            // A quoted standard evades the exclusions.
            () if cursor.in_quotes && is_number && tag == Tag::Std => return None,
            () if cursor.in_quotes || is_number => label.clone(),
            () if tag == Tag::Jobs && !cursor.in_list => format!("[{}]", yaml_quote(&label)),
            () => yaml_quote(&label),
        };
        Some(Completion {
            label,
            detail,
            insert: if touches_colon {
                format!(" {value}")
            } else {
                value
            },
        })
    };
    known_values(matrix, tag)
        .into_iter()
        .filter_map(complete)
        .collect()
}

fn described<T>(
    table: &DefinitionTable<T>,
    detail: impl Fn(&T) -> String,
) -> Vec<(String, String)> {
    table
        .iter()
        .map(|def| (def.key.to_string(), detail(def)))
        .collect()
}

/// The values that a tag may take, each with a short description.
fn known_values(matrix: &Matrix, tag: Tag) -> Vec<(String, String)> {
    let bare = |name: &str| (name.to_string(), String::new());
    match tag {
        Tag::Jobs => matrix
            .jobs
            .iter()
            .filter(|job| job.is_defined)
            .map(|job| (job.key.to_string(), about_job(matrix, job).replace('`', "")))
            .collect(),
        Tag::Project => described(&matrix.projects, |project| project.name.to_string()),
        Tag::CodegenTarget => described(&matrix.codegen_targets, |target| target.name.to_string()),
        Tag::Cudacxx => described(&matrix.device_compilers, |device| device.name.to_string()),
        Tag::Gpu => described(&matrix.gpus, |gpu| {
            format!(
                "{}, SM {}",
                gpu.name,
                gpu.sm.first().map_or("unknown", |sm| &sm.text)
            )
        }),
        Tag::Ctk => {
            let aliases = matrix.toolkits.iter().flat_map(|toolkit| {
                alias_names(toolkit).map(|alias| (alias.into(), format!("CTK {}", toolkit.key)))
            });
            aliases
                .chain(described(&matrix.toolkits, |toolkit| {
                    stds_of(matrix, &toolkit.stds)
                }))
                .collect()
        }
        Tag::Cxx => host_values(matrix),
        Tag::Std => StdKeyword::NAMES
            .iter()
            .map(|(name, _)| *name)
            .chain(matrix.all_stds.values.iter().map(|std| &*std.text))
            .map(bare)
            .collect(),
        Tag::Sm => {
            let mut numbers: Vec<_> = matrix
                .gpus
                .iter()
                .flat_map(|gpu| &gpu.sm)
                .map(|sm| &*sm.text)
                .collect();
            numbers.dedup();
            ["gpu"]
                .into_iter()
                .chain(KEYWORDS)
                .chain(numbers)
                .map(bare)
                .collect()
        }
        Tag::Cpu => CPUS.map(bare).into(),
        Tag::PyVersion | Tag::PyCtkMode => values_in_use(matrix, tag)
            .iter()
            .map(|value| bare(value))
            .collect(),
        Tag::CmakeOptions | Tag::Environment | Tag::Args => Vec::new(),
    }
}

fn host_values(matrix: &Matrix) -> Vec<(String, String)> {
    let mut values = Vec::new();
    for id in matrix.hosts.ids() {
        let family = &matrix.hosts[id];
        let label = |version| {
            matrix.host_label(Host {
                family: id,
                version,
            })
        };
        let newest = family
            .newest
            .iter()
            .map(|&newest| format!("the newest, {}", label(newest)));
        values.extend(newest.map(|detail| (family.key.to_string(), detail)));
        for place in family.versions.ids() {
            let version = &family.versions[place];
            let (name, stds) = (label(place), stds_of(matrix, &version.stds));
            let has_own_name = name != format!("{}{}", family.name, version.key);
            let detail = if has_own_name {
                format!("{name}, {stds}")
            } else {
                stds
            };
            values.push((format!("{}{}", family.key, version.key), detail));
            values.extend(
                alias_names(version).map(|alias| (host_alias(&family.key, alias), name.clone())),
            );
        }
    }
    values
}

/// For the tags that no section defines: what the matrix's own entries give them.
pub fn values_in_use(matrix: &Matrix, tag: Tag) -> Vec<String> {
    let mut values = Tally::default();
    let entries = matrix
        .workflows
        .iter()
        .flat_map(|workflow| workflow.node.as_list().unwrap_or_default());
    for text in entries
        .filter_map(|entry| entry.get(tag.name()))
        .flat_map(|node| node.items())
        .filter_map(|item| item.as_text())
    {
        values.place(|out| out.push_str(text));
    }
    values.into_sorted()
}
