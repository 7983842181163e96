//! Holds each fix to its surroundings. A lint sees one value, but a fix is safe only if the rest of
//! the text leaves the author nothing else to have meant. Any other becomes a guess.

mod evidence;
mod keys;
mod values;

use fanout_syntax::{Diagnostic, Node, Span, Style};
use rustc_hash::FxHashMap;

use crate::workspace::{Input, Workspace};

/// A node that a fix changes, and the list or mapping that holds it.
#[derive(Clone, Copy)]
struct Site<'a> {
    node: &'a Node,
    parent: Option<&'a Node>,
}

impl Site<'_> {
    fn is_in_list(self) -> bool {
        self.parent.is_some_and(|parent| parent.as_list().is_some())
    }
}

/// Visits every key and value as it is written, with what holds it. An alias is not followed.
pub(super) fn for_each_node<'a>(
    input: &'a Input,
    visit: &mut dyn FnMut(&'a Node, Option<&'a Node>),
) {
    fn walk<'a>(
        node: &'a Node,
        parent: Option<&'a Node>,
        visit: &mut dyn FnMut(&'a Node, Option<&'a Node>),
    ) {
        visit(node, parent);
        if node.style != Style::Alias {
            let pairs = node
                .pairs()
                .iter()
                .flat_map(|pair| [&pair.key, &pair.value]);
            let items = node.as_list().unwrap_or_default().iter();
            items
                .chain(pairs)
                .for_each(|child| walk(child, Some(node), visit));
        }
    }
    let loose = input
        .loose_workflows()
        .iter()
        .map(|workflow| &workflow.node);
    let roots = input
        .matrix()
        .map(|matrix| &matrix.root)
        .into_iter()
        .chain(loose);
    roots.for_each(|root| walk(root, None, visit));
}

pub(super) fn review_fixes(workspace: &Workspace, diagnostics: &mut [Diagnostic]) {
    let with_fix = diagnostics.iter().filter(|found| found.fix.is_some());
    let mut sites: FxHashMap<Span, Option<Site>> =
        with_fix.map(|found| (found.span, None)).collect();
    if sites.is_empty() || !workspace.errors().is_empty() {
        return;
    }
    for input in workspace.inputs() {
        for_each_node(input, &mut |node, parent| {
            if let Some(site) = sites.get_mut(&node.span) {
                *site = Some(Site { node, parent });
            }
        });
    }
    let (evidence, mut renames) = (
        evidence::SpellingEvidence::new(workspace),
        keys::Renames::default(),
    );
    for (place, found) in diagnostics.iter_mut().enumerate() {
        let Some(&Some(site)) = sites.get(&found.span) else {
            continue;
        };
        let fix = found
            .fix
            .take()
            .and_then(|fix| values::reviewed(workspace, found.code, site, fix));
        found.fix = fix.map(|fix| {
            let Some(new) = values::new_text(workspace, site.node, &fix) else {
                return fix;
            };
            let is_sound_key = renames.note(workspace, place, site, &new);
            fix.safe_if(is_sound_key && evidence.supports(found.code, site, &new))
        });
    }
    for place in renames.colliding() {
        let fix = &mut diagnostics[place].fix;
        *fix = fix.take().map(|fix| fix.guess());
    }
}
