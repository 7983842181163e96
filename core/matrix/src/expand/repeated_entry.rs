//! An entry that CI meets twice, through an alias or a workflow that is asked for twice.
//!
//! CI writes the defaults into the entry itself, so the second time it checks them as if written.

use fanout_syntax::{Diagnostic, Mapping, Node, Pair, Value};
use rustc_hash::FxHashSet;

use super::{Entry, validate};
use crate::matrix::{Matrix, Tag};

/// The entries read so far, by the address of their tags, which an alias shares.
#[derive(Default)]
pub(crate) struct SeenEntries(FxHashSet<usize>);

impl SeenEntries {
    pub(crate) fn check_if_repeated(
        &mut self,
        matrix: &Matrix,
        entry: &mut Entry,
        errors: &mut Vec<Diagnostic>,
    ) {
        let default = |tag| entry.axis(tag).filter(|axis| axis.key.is_none());
        let may_fail = default(Tag::Cudacxx)
            .is_some_and(|axis| axis.node.as_text() == Some("clang"))
            || default(Tag::Gpu).is_some_and(|axis| {
                let mut gpus = axis.node.items().iter();
                gpus.any(|gpu| matrix.gpus.find(gpu).is_none())
            });
        if !may_fail || !entry.is_valid || self.0.insert(entry.node.pairs().as_ptr() as usize) {
            return;
        }
        let pairs = entry.axes.iter().map(|axis| Pair {
            key: matrix.tags[axis.tag].pair.key.clone(),
            value: axis.node.clone(),
        });
        let pairs = pairs.collect();
        let filled = Node {
            value: Value::Map(Mapping { pairs }.into()),
            ..entry.node.clone()
        };
        let before = errors.len();
        validate::check_names(matrix, &filled, errors);
        // A fix would be for the entry, and these places are among the defaults.
        let unpaired = validate::check_clang_cuda(&filled).err();
        errors.extend(unpaired.map(|error| error.with_fix(None)));
        entry.is_valid = errors.len() == before;
    }
}
