//! The checks that CI makes on an entry as written, before it crosses anything.

use fanout_syntax::{
    Checked, Code, Diagnostic, Fix, Node, Pair, Style, Value, excerpt, yaml_quote,
};

use super::has_room;
use crate::matrix::{Matrix, Tag};
use crate::quoting::in_quotes;

const CODEGEN_JOB: &str = "codegen_filecheck";

pub(super) fn is_mapping(node: &Node) -> Checked<()> {
    if node.as_map().is_some() {
        return Ok(());
    }
    let message = format!(
        "an entry must be a mapping of tags, and this is {}",
        node.value.kind()
    );
    let help = "Write it like `- {jobs: ['build'], project: 'thrust'}`, or remove it.";
    Err(Diagnostic::new(Code::InvalidWorkflow, node.span, message, help).into())
}

/// CI writes its own `origin` over an entry's.
pub(super) fn is_overwritten(pair: &Pair) -> bool {
    pair.key.as_text() == Some("origin")
}

/// The checks that entries and exclusion rules share.
pub(super) fn check_names(matrix: &Matrix, node: &Node, errors: &mut Vec<Diagnostic>) {
    let items = |tag: Tag| node.get(tag.name()).map_or(&[][..], Node::items);
    for gpu in items(Tag::Gpu) {
        if has_room(errors) {
            errors.extend(matrix.gpu_named(gpu).err().map(|error| *error));
        }
    }
    if !matrix.has_codegen {
        return;
    }
    for target in items(Tag::CodegenTarget) {
        if has_room(errors) {
            errors.extend(
                matrix
                    .codegen_target_named(target)
                    .err()
                    .map(|error| *error),
            );
        }
    }
    let has_target = node.get(Tag::CodegenTarget.name()).is_some();
    if let Some(job) = items(Tag::Jobs)
        .iter()
        .find(|job| (job.as_text() == Some(CODEGEN_JOB)) != has_target)
    {
        let (message, help) = if has_target {
            (
                format!("`codegen_target` is only for `{CODEGEN_JOB}`"),
                "Move this job to an entry without `codegen_target`.",
            )
        } else {
            (
                format!("`{CODEGEN_JOB}` needs the tag `codegen_target`"),
                "Add `codegen_target`, with a key of `codegen_targets`.",
            )
        };
        errors.push(Diagnostic::new(
            Code::CodegenTarget,
            job.span,
            message,
            help,
        ));
    }
}

pub(super) fn missing_tag(node: &Node, tag: &str) -> Diagnostic {
    let help = match Tag::named(tag) {
        Some(Tag::Jobs) => "Add a list of jobs, such as `jobs: ['build']`.".into(),
        _ => format!(
            "Add {} to the entry, or give it a default under `tags`.",
            excerpt(tag)
        ),
    };
    Diagnostic::new(
        Code::MissingTag,
        node.span,
        format!("the entry has no {}", excerpt(tag)),
        help,
    )
}

pub(super) fn check_clang_cuda(node: &Node) -> Checked<()> {
    let Some(device) = node
        .get("cudacxx")
        .filter(|device| device.as_text() == Some("clang"))
    else {
        return Ok(());
    };
    let host = node.get("cxx");
    let names_clang = host.is_some_and(|host| match host.as_text() {
        Some(text) => text.contains("clang"),
        None => host
            .items()
            .iter()
            .any(|item| item.as_text() == Some("clang")),
    });
    if names_clang {
        return Ok(());
    }
    let all_clang = |items: &[Node]| {
        items
            .iter()
            .all(|item| item.as_text().is_some_and(|name| name.contains("clang")))
    };
    let (help, fix) = match host {
        Some(host) if host.as_list().is_some_and(all_clang) => (
            "A list for `cxx` must hold exactly `'clang'`. For other versions, write `cudacxx: ['clang']`, which CI does not check.",
            in_brackets(device),
        ),
        Some(_) => ("Set `cxx` to a Clang, such as `'clang'`.", None),
        None => {
            let added = Fix::replace("Add cxx: 'clang'", device.span.at_end(), ", cxx: 'clang'");
            (
                "Add `cxx: 'clang'`; the default does not count.",
                (node.style == Style::Flow).then(|| added.guess()),
            )
        }
    };
    let message = "`cudacxx: clang` needs the entry to give a clang `cxx`";
    Err(
        Diagnostic::new(Code::ClangCudaNeedsClang, device.span, message, help)
            .with_fix(fix)
            .into(),
    )
}

pub(crate) fn in_brackets(node: &Node) -> Option<Fix> {
    let is_inline = matches!(
        node.style,
        Style::Plain | Style::SingleQuoted | Style::DoubleQuoted
    );
    let text = node.as_text().filter(|_| is_inline)?;
    let words: Vec<_> = text
        .split([' ', ',', ';'])
        .filter(|word| !word.is_empty())
        .collect();
    // `A=1 B=2` is probably two items, and `FLAGS=-O2 -g` one.
    let are_alike = words
        .iter()
        .all(|word| word.contains('=') == words[0].contains('='));
    let items = if are_alike && words.len() > 1 {
        &words[..]
    } else {
        &[text]
    };
    let items: Vec<_> = items.iter().map(|item| yaml_quote(item)).collect();
    let list = format!("[{}]", items.join(", "));
    Some(Fix::replace("Make it a list", node.span, list).safe_if(words.len() == 1))
}

pub(super) fn jobs_not_a_list(jobs: &Node) -> Diagnostic {
    let message = format!(
        "`jobs` must be a list of names, and is {}",
        jobs.value.kind()
    );
    let help = "Put the names in brackets, even if there is one: `jobs: ['build']`.";
    Diagnostic::new(Code::WrongType, jobs.span, message, help).with_fix(in_brackets(jobs))
}

pub(super) fn check_is_text(tag: Tag, node: &Node) -> Checked<()> {
    if node.as_text().is_some() || (tag == Tag::Args && !node.value.truthy()) {
        return Ok(());
    }
    let message = format!(
        "`{}` must be text, and is {}",
        tag.name(),
        node.value.kind()
    );
    Err(Diagnostic::new(
        Code::WrongType,
        node.span,
        message,
        "Put it in quotes, or remove the tag.",
    )
    .with_fix(in_quotes(node))
    .into())
}

/// CI writes each entry as JSON, which has no form for dates and the like.
pub(crate) fn check_is_json(node: &Node) -> Checked<()> {
    match &node.value {
        Value::Date(_) | Value::Opaque(_) => {
            let kind = node.value.kind();
            let message = format!("YAML reads this as {kind}, which CI cannot write as JSON");
            Err(Diagnostic::new(
                Code::WrongType,
                node.span,
                message,
                "Write it as text, in quotes.",
            )
            .with_fix(in_quotes(node))
            .into())
        }
        Value::List(items) => items.iter().try_for_each(check_is_json),
        Value::Map(mapping) => mapping.pairs.iter().try_for_each(|pair| {
            check_is_json(&pair.key).and_then(|()| check_is_json(&pair.value))
        }),
        _ => Ok(()),
    }
}
