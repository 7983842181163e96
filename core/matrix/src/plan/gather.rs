//! Expands every entry of the chosen workflows.

use fanout_syntax::{Code, Diagnostic, Node, limits};
use index_vec::IndexVec;

use super::Part;
use super::reuse::Reuse;
use crate::expand::{
    Budget, Cost, EditedLists, Entry, ExpandedEntries, Expander, ExpansionTarget, Rule,
    SeenEntries, has_room,
};
use crate::index::{EntryIndex, PartIndex};
use crate::matrix::{EXCLUDE, Workflow};
use crate::workspace::Workspace;

/// Where an entry stands.
#[derive(Clone, Copy)]
pub struct EntryPlace {
    pub part: PartIndex,
    /// Its number in its workflow, counted from 1.
    pub number: u32,
}

#[derive(Default)]
pub(crate) struct Gathered {
    pub rules: Vec<Rule>,
    pub entries: IndexVec<EntryIndex, Entry>,

    pub places: IndexVec<EntryIndex, EntryPlace>,
    pub expansion: ExpandedEntries,
}

pub(super) fn gather(
    workspace: &Workspace,
    parts: &IndexVec<PartIndex, Part>,
    target: ExpansionTarget,
    budget: &mut Budget,
    reuse: Option<&Reuse>,
    errors: &mut Vec<Diagnostic>,
) -> Gathered {
    let matrix = &workspace.matrix;
    // CI reads the rules only for a workflow that has entries.
    let is_empty = parts.iter().all(|part| part.workflow.is_empty());
    let mut rules = if is_empty {
        Vec::new()
    } else {
        read_rules(workspace, budget, errors)
    };
    let (mut entries, mut places) = (IndexVec::<EntryIndex, Entry>::new(), IndexVec::new());
    let mut edited_lists = EditedLists::default();
    let mut seen = SeenEntries::default();
    let mut expansion = ExpandedEntries::default();
    for (index, part) in parts.iter_enumerated() {
        if &*part.workflow.name == EXCLUDE {
            errors.extend(check_runs_nothing(part, &rules));
            continue;
        }
        let first = entries.len();
        for (node, number) in entry_nodes(workspace, &part.workflow, errors)
            .iter()
            .zip(1..)
        {
            if has_room(errors) {
                let mut entry = Entry::read(matrix, node, budget, errors);
                seen.check_if_repeated(matrix, &mut entry, errors);
                entries.push(entry);
                places.push(EntryPlace {
                    part: index,
                    number,
                });
            }
        }
        edited_lists.follow(matrix, &mut entries.raw[first..], budget);
        edited_lists.update(&mut rules, first == 0);
        let mut expander = Expander::new(matrix, &rules, target, budget);
        expander.out = expansion;
        expander.projects = part.projects.as_deref();
        expander.exclude_gpu_jobs = part.exclude_gpu_jobs;
        for (index, entry) in entries.iter_mut_enumerated().skip(first) {
            let before = expander.budget.spent_since(Cost::default());
            entry.is_valid = has_room(errors)
                && (reuse.is_some_and(|reuse| reuse.repeat(entry, index, &mut expander))
                    || expander.expand(entry, index, errors));
            entry.cost = expander.budget.spent_since(before);
        }
        expansion = expander.out;
    }
    if let Some(last) = errors.last().filter(|_| !has_room(errors)) {
        let message = format!("this passes Fanout's limit of {} errors", limits::ERRORS);
        errors.push(Diagnostic::new(
            Code::LimitExceeded,
            last.span,
            message,
            "Mend these, and the rest will be read.",
        ));
    }
    Gathered {
        expansion,
        rules,
        entries,
        places,
    }
}

/// CI takes `exclude` as a workflow, and fails on the first of its rules that the filter keeps.
fn check_runs_nothing(part: &Part, rules: &[Rule]) -> Option<Diagnostic> {
    let projects = part.projects.as_deref();
    let is_kept = |rule: &Rule| projects.is_none_or(|projects| rule.may_be_of(projects));
    (!part.workflow.is_empty() && rules.iter().any(is_kept)).then(|| {
        Diagnostic::new(
            Code::UnknownWorkflow,
            part.workflow.key,
            "`exclude` holds rules, and is no workflow to run",
            "Name another workflow.",
        )
    })
}

pub(crate) fn read_rules(
    workspace: &Workspace,
    budget: &mut Budget,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Rule> {
    let nodes = workspace
        .workflow(EXCLUDE)
        .map_or(&[][..], |exclude| entry_nodes(workspace, exclude, errors));
    nodes
        .iter()
        .filter_map(|node| {
            has_room(errors).then(|| Rule::read(&workspace.matrix, node, budget, errors))?
        })
        .collect()
}

fn entry_nodes<'a>(
    workspace: &Workspace,
    workflow: &'a Workflow,
    errors: &mut Vec<Diagnostic>,
) -> &'a [Node] {
    let file = &workspace.base.source;
    if workflow.key.source == file.id {
        errors.extend(workflow.check_has_own_line(file).err().map(|error| *error));
    }
    workflow
        .entries()
        .map_err(|error| errors.push(*error))
        .unwrap_or_default()
}
