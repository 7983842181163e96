//! A path pattern that matches no file, as after a folder was renamed.

use fanout_syntax::{Code, Diagnostic, Fix, Node, Source, Span, excerpt};

use crate::folder::WorkflowFolder;
use crate::merge::{PathList, TrackedPaths};
use crate::workflow::WorkflowFile;

pub(super) fn check(
    folder: &WorkflowFolder,
    file: &WorkflowFile,
    tracked: &TrackedPaths,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut judge = |text: &str, span: Span, matches: &dyn Fn(&str) -> bool| {
        if !text.contains("${{") && !tracked.candidates(text).any(matches) {
            found.push(warning(folder.source(span.source), tracked, text, span));
        }
    };
    for trigger in &file.triggers {
        let written = file
            .get("on")
            .and_then(|on| on.get(&trigger.event)?.get("paths"));
        let patterns = trigger.paths.iter().flat_map(|list| &list.patterns);
        for (pattern, node) in patterns.zip(written.map_or(&[][..], Node::items)) {
            if !pattern.is_negated {
                judge(&pattern.text, node.span, &|path| pattern.matches(path));
            }
        }
    }
    for list in folder.path_lists(file) {
        if let PathList::Filter { filter, .. } = list {
            for glob in filter.patterns().filter(|glob| !glob.is_negated) {
                judge(&glob.text, glob.span, &|path| {
                    glob.matches(path) != Some(false)
                });
            }
        }
    }
    found
}

fn warning(source: &Source, tracked: &TrackedPaths, pattern: &str, span: Span) -> Diagnostic {
    let message = format!("{} matches no file of the repository", excerpt(pattern));
    let rooted = pattern.trim_start_matches("./").trim_start_matches('/');
    let name = rooted.trim_end_matches('/');
    let (mended, rule) = if tracked.has_folder(name) {
        (
            format!("{name}/**"),
            "A folder's name does not match the files in it",
        )
    } else if rooted != pattern && tracked.candidates(rooted).next().is_some() {
        (
            rooted.into(),
            "A pattern starts at the repository's root, with no `/` or `./`",
        )
    } else {
        let help = "Point it at where the files are now, or remove it.";
        return Diagnostic::new(Code::DeadPattern, span, message, help);
    };
    let written = Some(source.slice(span)).filter(|written| !written.contains('\n'));
    let fix = written.and_then(|written| written.find(pattern)).map(|at| {
        let start = span.range().start + at;
        let place = Span::new(span.source, start..start + pattern.len());
        // Without its slash, a pattern that is not in quotes may read as an alias.
        Fix::replace(format!("Change to {mended}"), place, &*mended)
            .safe_if(!mended.starts_with('*'))
    });
    let help = format!("{rule}. Write {}.", excerpt(&mended));
    Diagnostic::new(Code::DeadPattern, span, message, help).with_fix(fix)
}
