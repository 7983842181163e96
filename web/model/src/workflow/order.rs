//! Rows in an order that a graph can be drawn from.

use fanout_actions::ActionsJob;
use rustc_hash::FxHashMap;

/// The file's order, but for a job that is declared after one that needs it, which moves up.
pub(super) fn parents_first(rows: &[ActionsJob]) -> impl Iterator<Item = &ActionsJob> {
    let mut by_id = FxHashMap::<&str, Vec<&ActionsJob>>::default();
    for row in rows {
        by_id.entry(&row.id).or_default().push(row);
    }
    let mut ordered = Vec::new();
    // A job is met twice: first to put its parents above it on the stack, then to be listed.
    let mut stack: Vec<_> = rows.iter().rev().map(|row| (&*row.id, None)).collect();
    while let Some((id, legs)) = stack.pop() {
        match (legs, by_id.remove(id)) {
            (Some(legs), _) => ordered.extend(legs),
            (None, Some(legs)) => {
                let first: &ActionsJob = legs[0];
                stack.push((id, Some(legs)));
                stack.extend(first.needs.iter().rev().map(|parent| (&**parent, None)));
            }
            (None, None) => {}
        }
    }
    ordered.into_iter()
}
