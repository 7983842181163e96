//! The keys and values that an item of `compile_time` or `sass` may have.

use fanout_matrix::{Field, FieldKind, Matrix, Section, Tag};

use super::cursor::CursorContext;

/// The fields of the item or the slice that the cursor is in, if it is in either section.
pub(super) fn fields_at(before: &str) -> Option<&'static [Field]> {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let mut lines = before.rsplit('\n');
    let own = lines.next()?;
    let (mut depth, mut in_slice) = (indent(own), own.contains("slices:"));
    for line in lines.filter(is_code) {
        if indent(line) < depth {
            depth = indent(line);
            let (key, _) = line[depth..].split_once(':')?;
            in_slice |= key == "slices";
            if let Some(section) = Section::ALL
                .into_iter()
                .find(|one| depth == 0 && one.name() == key)
            {
                return Some(if in_slice {
                    Field::OF_SLICE
                } else {
                    section.fields()
                });
            }
        }
    }
    None
}

/// What a field's value may be.
pub(super) enum Values {
    Words(Vec<String>),
    /// The values of this tag of an entry.
    OfTag(Tag),
}

pub(super) fn values_at(
    matrix: &Matrix,
    fields: &[Field],
    cursor: &CursorContext,
) -> Option<Values> {
    let field = fields.iter().find(|field| Some(field.key) == cursor.tag)?;
    Some(match field.kind {
        FieldKind::OneOf(words) => {
            Values::Words(words.iter().map(|word| word.to_string()).collect())
        }
        FieldKind::Boolean => Values::Words(vec!["true".into(), "false".into()]),
        FieldKind::Gpu => Values::OfTag(Tag::Gpu),
        FieldKind::Toolkit => Values::OfTag(Tag::Ctk),
        FieldKind::Project => Values::OfTag(Tag::Project),
        // CI takes neither an alias nor a bare family here.
        FieldKind::Compiler => Values::Words(
            (matrix.hosts.iter())
                .flat_map(|family| {
                    family
                        .versions
                        .iter()
                        .map(move |version| format!("{}{}", family.key, version.key))
                })
                .collect(),
        ),
        _ => return None,
    })
}
