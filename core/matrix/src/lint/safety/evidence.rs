//! When an entry and a definition disagree on a name, either may be the misspelt one.

use std::cell::OnceCell;
use std::rc::Rc;

use fanout_syntax::{Code, straightened};
use rustc_hash::FxHashMap;

use super::{Site, for_each_node};
use crate::matrix::{Matrix, alias_names, host_alias};
use crate::workspace::{Input, Workspace};

pub(super) struct SpellingEvidence<'a> {
    workspace: &'a Workspace,
    /// How often the texts have each scalar.
    uses: OnceCell<FxHashMap<&'a str, usize>>,
    sample: OnceCell<Rc<Input>>,
}

impl<'a> SpellingEvidence<'a> {
    pub(super) fn new(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            uses: OnceCell::new(),
            sample: OnceCell::new(),
        }
    }

    /// Whether the definition's spelling, `new`, is the sound one: CCCL spells it so, or most of the text does.
    pub(super) fn supports(&self, code: Code, site: Site, new: &str) -> bool {
        let Some(old) = site.node.as_text() else {
            // `13.10` reads as 13.1, which is another toolkit.
            return site.node.as_map().is_some()
                || code != Code::UnknownToolkit
                || self.workspace.slice(site.node.span) == new;
        };
        let looks_up_a_name = matches!(
            code,
            Code::UnknownTag
                | Code::UnknownJob
                | Code::UnknownProject
                | Code::UnknownToolkit
                | Code::UnknownCompiler
                | Code::UnknownDeviceCompiler
                | Code::UnknownGpu
                | Code::CodegenTarget
                | Code::DeadExclusion
        );
        let only_quotes_change = straightened(old).trim_matches(['\'', '"']) == new;
        if !looks_up_a_name
            || only_quotes_change
            || new.contains(": ")
            || !defines(&self.workspace.matrix, new)
        {
            return true;
        }
        let sample = self.sample.get_or_init(Input::sample).matrix();
        let is_usual = |name| sample.is_some_and(|sample| defines(sample, name));
        // `cudacxx: clang21` is a usual name too, but of a host compiler.
        let was_sound = is_usual(old) && code != Code::UnknownDeviceCompiler;
        // The definition itself is one use of its spelling.
        !was_sound && (is_usual(new) || self.uses(new) > self.uses(old))
    }

    fn uses(&self, text: &str) -> usize {
        let uses = self.uses.get_or_init(|| {
            let mut uses = FxHashMap::default();
            for input in self.workspace.inputs() {
                for_each_node(input, &mut |node, _| {
                    if let Some(text) = node.as_text() {
                        *uses.entry(text).or_default() += 1;
                    }
                });
            }
            uses
        });
        uses.get(text).copied().unwrap_or(0)
    }
}

fn defines(matrix: &Matrix, name: &str) -> bool {
    let is_host = matrix
        .hosts
        .iter()
        .filter(|family| name.starts_with(&*family.key))
        .any(|family| {
            let suffix = &name[family.key.len()..];
            let mut aliases = family
                .versions
                .iter()
                .flat_map(|version| alias_names(version));
            suffix.is_empty()
                || family.versions.by_key(suffix).is_some()
                || aliases.any(|alias| host_alias(&family.key, alias) == name)
        });
    let mut aliases = matrix
        .toolkits
        .iter()
        .flat_map(|toolkit| alias_names(toolkit));
    is_host
        || matrix.tags.by_key(name).is_some()
        || matrix
            .jobs
            .by_key(name)
            .is_some_and(|job| matrix.jobs[job].is_defined)
        || matrix.projects.by_key(name).is_some()
        || matrix.gpus.by_key(name).is_some()
        || matrix.device_compilers.by_key(name).is_some()
        || matrix.codegen_targets.by_key(name).is_some()
        || matrix.toolkits.by_key(name).is_some()
        || aliases.any(|alias| alias == name)
}
