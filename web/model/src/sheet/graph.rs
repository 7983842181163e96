//! Lays jobs out as trees, one row at a time: each job stands to the right of one that it needs.

use fanout_syntax::{counted, listed};

use super::JobSheet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphRow {
    /// A title, which may be empty, and a count of what follows.
    Heading(String, String),
    /// One or two jobs that need none, and that none needs.
    Standalone(Vec<usize>),
    /// From the left, what stands at each depth.
    Tree(Vec<GraphPlace>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphPlace {
    /// The line in the gap on its left.
    pub connector: Connector,
    pub job: Option<usize>,
}

/// A piece of the line from a job to those that need it. The first of them shares its row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connector {
    #[default]
    Blank,
    Only,
    First,
    Middle,
    Last,
    /// On its way to a job further down.
    Passing,
}

impl GraphRow {
    pub fn has(&self, job: usize) -> bool {
        match self {
            Self::Heading(..) => false,
            Self::Standalone(jobs) => jobs.contains(&job),
            Self::Tree(places) => places.iter().any(|place| place.job == Some(job)),
        }
    }
}

impl JobSheet {
    /// The trees come first, since they are what a table cannot show.
    pub fn graph(&self) -> Vec<GraphRow> {
        let (mut depths, mut roots) = (Vec::<usize>::new(), Vec::new());
        let mut children = vec![Vec::new(); self.count()];
        for job in 0..self.count() {
            let needs = self.source.needs(job).into_iter().rev();
            let deepest = needs
                .filter(|&need| need < job)
                .max_by_key(|&need| depths[need]);
            depths.push(deepest.map_or(0, |need| depths[need] + 1));
            let siblings = deepest.map_or(&mut roots, |need| &mut children[need]);
            siblings.extend(self.source.is_in_graph(job).then_some(job));
        }
        let (mut trees, mut standalone) = (Vec::new(), Vec::new());
        let heading = |job| self.source.graph_heading(job);
        for roots in roots.chunk_by(|&a, &b| heading(a) == heading(b)) {
            let title = heading(roots[0]);
            let (alone, needed): (Vec<_>, Vec<_>) =
                roots.iter().partition(|&&job| children[job].is_empty());
            if !needed.is_empty() && !title.is_empty() {
                trees.push(GraphRow::Heading(
                    title.into(),
                    counted(needed.len(), "producer"),
                ));
            }
            for root in needed {
                push_tree(root, &children, &mut trees);
            }
            if !alone.is_empty() {
                let count = counted(alone.len(), "standalone job");
                standalone.push(GraphRow::Heading(title.into(), count));
                standalone.extend(
                    alone
                        .chunks(2)
                        .map(|pair| GraphRow::Standalone(pair.into())),
                );
            }
        }
        trees.append(&mut standalone);
        trees
    }

    /// Names the jobs that it waits for, where the graph's one line cannot show them all.
    pub fn several_needs(&self, job: usize) -> Option<String> {
        /// More would make a node taller than the rest. Its details name them all.
        const NAMED_NEEDS: usize = 3;
        let needs = self.source.needs(job);
        let mut titles: Vec<_> = needs
            .iter()
            .map(|&need| self.source.card(need).title)
            .collect();
        titles.dedup();
        (needs.len() > 1).then(|| match titles.len() {
            ..=NAMED_NEEDS => format!("Needs {}", listed(titles, "and")),
            many => format!("Needs {}", counted(many, "job")),
        })
    }
}

fn push_tree(root: usize, children: &[Vec<usize>], rows: &mut Vec<GraphRow>) {
    let mut row = Vec::<GraphPlace>::new();
    let mut waiting = vec![(root, 0, Connector::Blank)];
    while let Some((job, depth, connector)) = waiting.pop() {
        row.truncate(depth);
        row.push(GraphPlace {
            connector,
            job: Some(job),
        });
        let count = children[job].len();
        for (place, &child) in children[job].iter().enumerate().rev() {
            let connector = match (place == 0, place + 1 == count) {
                (true, true) => Connector::Only,
                (true, false) => Connector::First,
                (false, false) => Connector::Middle,
                (false, true) => Connector::Last,
            };
            waiting.push((child, depth + 1, connector));
        }
        if count == 0 {
            let below = row.iter().map(|place| GraphPlace {
                connector: match place.connector {
                    Connector::First | Connector::Middle | Connector::Passing => Connector::Passing,
                    _ => Connector::Blank,
                },
                job: None,
            });
            let below = below.collect();
            rows.push(GraphRow::Tree(std::mem::replace(&mut row, below)));
        }
    }
}
