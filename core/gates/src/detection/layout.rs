//! Where each project stands when the dependency graph is drawn.

use crate::report::ChangedProject;

/// A graph of more projects than this is unreadable, and is not drawn.
pub(crate) const DRAWN_PROJECTS: usize = 60;

pub struct GraphLayout {
    /// The column and the row of each project. A project stands to the right of its dependencies,
    /// and those in a cycle share a column.
    pub places: Vec<(usize, usize)>,
    pub edges: Vec<GraphEdge>,
}

/// From a dependency to the project that has it, by their indices.
pub struct GraphEdge {
    pub from: usize,
    pub to: usize,
    pub full: bool,
}

pub fn graph_layout(projects: &[ChangedProject]) -> Option<GraphLayout> {
    if projects.len() > DRAWN_PROJECTS {
        return None;
    }
    let edges = edges(projects);
    let columns = columns(projects.len(), &edges);
    let row = |at: usize| {
        columns[..at]
            .iter()
            .filter(|&&column| column == columns[at])
            .count()
    };
    let places = (0..projects.len())
        .map(|at| (columns[at], row(at)))
        .collect();
    Some(GraphLayout { places, edges })
}

fn edges(projects: &[ChangedProject]) -> Vec<GraphEdge> {
    let mut edges = Vec::new();
    for (to, project) in projects.iter().enumerate() {
        for (from, other) in projects.iter().enumerate() {
            let full = project.full_dependencies.contains(&other.key);
            if from != to && (full || project.lite_dependencies.contains(&other.key)) {
                edges.push(GraphEdge { from, to, full });
            }
        }
    }
    edges
}

fn columns(count: usize, edges: &[GraphEdge]) -> Vec<usize> {
    // One bit for each project that is depended on, at any distance.
    let mut needs: Vec<u64> = (0..count).map(|at| 1 << at).collect();
    for edge in edges.iter().cycle().take(count * edges.len()) {
        needs[edge.to] |= needs[edge.from];
    }
    let mut columns = vec![0; count];
    for edge in edges.iter().cycle().take(count * edges.len()) {
        let in_cycle = needs[edge.to] == needs[edge.from];
        columns[edge.to] = columns[edge.to].max(columns[edge.from] + usize::from(!in_cycle));
    }
    columns
}
