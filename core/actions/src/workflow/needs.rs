//! The graph of `needs`.

use fanout_syntax::{Checked, Code, Diagnostic, Node, Span, Vocabulary, excerpt};

use super::DeclaredJob;
use super::keys::{FileReader, names};

impl FileReader<'_> {
    pub(super) fn needs(&self, node: &Node, ids: &[String]) -> Checked<Vec<(usize, Span)>> {
        let mut parents: Vec<(usize, Span)> = Vec::new();
        for ((name, span), item) in names(node, "needs")?.into_iter().zip(node.items()) {
            self.effort.spend(ids.len(), span)?;
            let Some(parent) = ids.iter().position(|id| id.eq_ignore_ascii_case(&name)) else {
                let ids = Vocabulary::of(ids.iter().map(String::as_str));
                return Err(ids.unknown(Code::InvalidNeeds, "job", item).into());
            };
            if parents.iter().all(|known| known.0 != parent) {
                parents.push((parent, span));
            }
        }
        Ok(parents)
    }

    /// Each job after its parents. A cycle is reported, and cut so that the rest can be shown.
    pub(super) fn order(&mut self, jobs: &mut [DeclaredJob]) -> Vec<usize> {
        let (mut order, mut is_placed) = (Vec::new(), vec![false; jobs.len()]);
        let mut is_open = is_placed.clone();
        for first in 0..jobs.len() {
            // Each job on the way down, with the number of its parents already visited.
            let mut path = vec![(first, 0)];
            while let Some((index, visited)) = path.pop().filter(|step| !is_placed[step.0]) {
                is_open[index] = true;
                let Some(&(parent, span)) = jobs[index].needs.get(visited) else {
                    (is_open[index], is_placed[index]) = (false, true);
                    order.push(index);
                    continue;
                };
                path.push((index, visited + 1));
                if is_open[parent] {
                    self.diagnostics
                        .push(cycle(&jobs[index], &jobs[parent], span));
                    jobs[index].needs.truncate(visited);
                    jobs[index].is_broken = true;
                } else if !is_placed[parent] {
                    path.push((parent, 0));
                }
            }
        }
        order
    }
}

fn cycle(job: &DeclaredJob, parent: &DeclaredJob, span: Span) -> Diagnostic {
    let (id, other) = (excerpt(&job.id), excerpt(&parent.id));
    let message = match id == other {
        true => format!("{id} needs itself"),
        false => format!("{id} needs {other}, which waits for {id}"),
    };
    Diagnostic::new(
        Code::InvalidNeeds,
        span,
        message,
        "Remove one link of the cycle.",
    )
}
