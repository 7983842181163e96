//! A repository's own `ci/matrix.yaml` gets CI's verdict: nothing is unwrapped, and nothing borrowed.

use fanout_syntax::{Code, Diagnostic, Span};

use super::input::Input;

/// The name may have a revision or folders in front.
pub(super) fn is_named_as_committed(file: &Input) -> bool {
    let name = file.source.name.replace('\\', "/");
    let before = name.strip_suffix("ci/matrix.yaml");
    before.is_some_and(|before| !before.ends_with(char::is_alphanumeric))
}

/// Why CI would stop at a file that would do as pasted text.
pub(super) fn fault(file: &Input) -> Option<Diagnostic> {
    file.contents.as_ref().ok()?;
    let start = Span::new(file.source.id, 0..0);
    match (file.wrapping, file.matrix()) {
        (None, Some(_)) => None,
        (Some((span, wrapping)), Some(_)) => Some(Diagnostic::new(
            Code::YamlSyntax,
            span,
            format!("the matrix stands inside {wrapping}, which CI cannot read"),
            "Remove all that is not YAML.",
        )),
        (_, None) => Some(Diagnostic::new(
            Code::InvalidDefinition,
            file.loose_workflows()
                .first()
                .map_or(start, |first| first.key),
            "the matrix has no definitions, such as `ctk_versions` and `host_compilers`",
            "Restore the rest of the file. To try entries alone, give them as the entry.",
        )),
    }
}

/// Entries would hide any other text that was given as their matrix, such as a server's error page.
pub(super) fn not_a_matrix(file: &Input) -> Option<Diagnostic> {
    let [only] = file.loose_workflows() else {
        return None;
    };
    let is_unnamed = only.key.range().is_empty();
    let has_entry = only
        .node
        .items()
        .iter()
        .any(|item| item.get("jobs").is_some());
    (is_unnamed && !has_entry).then(|| {
        Diagnostic::new(
            Code::NotAMatrix,
            only.key,
            "this text is not a matrix",
            "Give the text of a `ci/matrix.yaml`.",
        )
    })
}
