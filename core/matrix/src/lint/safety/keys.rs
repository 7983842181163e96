//! A fix that renames a key must not give its mapping the same key twice.

use fanout_syntax::{Node, Span};
use rustc_hash::FxHashMap;

use super::Site;
use crate::matrix::Tag;
use crate::workspace::Workspace;

/// For each mapping and new key, the key that takes the name and the diagnostic that says so.
#[derive(Default)]
pub(super) struct Renames(FxHashMap<(Span, String), Vec<(Span, usize)>>);

impl Renames {
    /// Whether the site, if it is a key, may be called `new`, as far as its own mapping shows.
    pub(super) fn note(
        &mut self,
        workspace: &Workspace,
        place: usize,
        site: Site,
        new: &str,
    ) -> bool {
        let Some(parent) = site.parent else {
            return true;
        };
        let Some(pair) = parent
            .pairs()
            .iter()
            .find(|pair| pair.key.span == site.node.span)
        else {
            return true;
        };
        let old = site.node.value.to_text();
        // `{cxx:gcc12}` holds its value in its key, and any other key without one was meant as a value.
        let (key, has_one_value) = match new.split_once(": ") {
            Some((key, value)) => (
                key,
                pair.value.is_null()
                    && !value.starts_with(['#', '&', '*', '!', '|', '>', '%', '@', '`']),
            ),
            None => (new, !pair.value.is_null()),
        };
        let takers = self.0.entry((parent.span, key.into())).or_default();
        takers.push((site.node.span, place));
        has_one_value && parent.get(key).is_none() && suits(workspace, &old, key, &pair.value)
    }

    /// The diagnostics whose keys would take one name.
    pub(super) fn colliding(self) -> impl Iterator<Item = usize> {
        let shared = self
            .0
            .into_values()
            .filter(|takers| takers.iter().any(|taker| taker.0 != takers[0].0));
        shared.flatten().map(|(_, place)| place)
    }
}

/// `cuda` and `compiler` could each mean two tags, so the value must show which.
fn suits(workspace: &Workspace, old: &str, key: &str, value: &Node) -> bool {
    let matrix = &workspace.matrix;
    let is_device = |item: &Node| matrix.device_compilers.find(item).is_some();
    let is_same_word = old.to_lowercase().contains(key);
    is_same_word
        || !matches!(Tag::named(key), Some(Tag::Ctk | Tag::Cxx))
        || !value.items().iter().any(is_device)
}
