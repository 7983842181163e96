//! A job's name as GitHub prints it, `GROUP / STAGE / NAME`, or as Fanout does, `GROUP: NAME  (id X)`.

use super::FilterTerm;
use crate::describe::Column;
use crate::matrix::Matrix;
use crate::workspace::Workspace;

/// The terms that the name and its group give, and the rest of the text. None without a name.
pub(super) fn split(workspace: &Workspace, text: &str) -> Option<(Vec<FilterTerm>, String)> {
    let (head, name) = text.split_at(text.to_ascii_uppercase().find("[CTK")?);
    let (mut name, mut rest) = (name.trim().trim_end_matches(['?']), String::new());
    if let Some((before, workflow)) = name.rsplit_once(" in ")
        && workspace.workflow(workflow).is_some()
    {
        (name, rest) = (before, workflow.into());
    }
    let mut head = head.trim_start().trim_start_matches(['+', '-']);
    if let Some((before, quote)) = head.split_once(['"', '`']) {
        rest += &format!(" {before}");
        (head, name) = (quote, name.trim_end_matches(['"', '`']));
    }
    let mut terms = Vec::new();
    let parts: Vec<_> = head.split(" / ").collect();
    for (place, part) in parts.iter().enumerate() {
        let mut part = part.trim().trim_end_matches(':');
        if let Some((workflow, group)) = part
            .strip_prefix('[')
            .and_then(|part| part.split_once("] "))
        {
            rest += &format!(" {workflow}");
            part = group;
        }
        // GitHub's other parts, such as a stage's id, change from one commit to the next.
        if is_group(&workspace.matrix, part) {
            terms.push(FilterTerm::Value(Column::Group, part.into()));
        } else if place + 1 == parts.len() || workspace.workflow(part).is_some() {
            rest += &format!(" {part}");
        }
    }
    terms.push(name_term(name));
    Some((terms, rest))
}

fn is_group(matrix: &Matrix, text: &str) -> bool {
    let is_compilers = |rest: &str| {
        let (device, host) = rest.split_once(' ').unwrap_or((rest, ""));
        let is_host = || {
            matrix
                .hosts
                .iter()
                .flat_map(|family| &family.names)
                .any(|names| *names.name.text == *host)
        };
        (matrix.device_compilers.iter()).any(|known| {
            *known.name == *device
                && if known.is_nvcc {
                    is_host()
                } else {
                    host.is_empty()
                }
        })
    };
    (matrix.projects.iter())
        .filter_map(|project| text.strip_prefix(&*project.name)?.strip_prefix(' '))
        .any(is_compilers)
}

fn name_term(name: &str) -> FilterTerm {
    // Fanout adds an id, and a pull request's list of checks adds the event.
    let name = [" (id ", " (pull_request)", " (push)"]
        .into_iter()
        .find_map(|suffix| name.rsplit_once(suffix))
        .map_or(name, |(name, _)| name.trim_end());
    // GitHub cuts a long name short.
    let cut = name.strip_suffix("...").or(name.strip_suffix('…'));
    FilterTerm::Name {
        text: cut.unwrap_or(name).into(),
        is_whole: cut.is_none() && name.contains(')'),
    }
}
