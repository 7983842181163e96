//! The dependency graph: buttons for the projects, over a drawing of the edges.

use std::ops::Range;

use fanout_gates::{Build, ChangedProject, GraphEdge, GraphLayout, graph_layout};
use fanout_syntax::counted;
use yew::prelude::*;

use crate::gates::parts::{div, element, folded, path_list, plain, sentence};
use crate::ui::{Icon, icon};

// In pixels.
const WIDEST_NODE: usize = 200;
const NODE_HEIGHT: usize = 26;
const GAP: usize = 44;
const ROW: usize = 38;
/// Room on the left for the arcs of a cycle.
const MARGIN: usize = 20;

type Place = (usize, usize);

/// A full disc, half of one, and a ring.
fn symbol(build: Build) -> Html {
    icon(Icon(match build {
        Build::Full => {
            "M3 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0m1.3 0a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0m1.3 0a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0m1.3 0h2.2M8 6.9v2.2"
        }
        Build::Lite => {
            "M3 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0M7.5 3v10M6.3 3.5v9M5.1 4.2v7.6M3.9 5.5v5"
        }
        Build::Untouched => "M3 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    }))
}

fn build_badge(build: Build) -> Html {
    let class = match build {
        Build::Full => "badge info",
        Build::Lite => "badge lite-build",
        Build::Untouched => "badge",
    };
    element("span", class, [symbol(build), build.name().into()])
}

/// `chosen` is the key of the project whose cause is traced.
pub fn dependency_graph(
    projects: &[ChangedProject],
    ignored: &[String],
    chosen: &str,
    onchoose: &Callback<Option<String>>,
) -> Html {
    let Some(layout) = graph_layout(projects) else {
        return sentence("muted", "The map has too many projects to draw.");
    };
    let chosen = projects.iter().find(|project| project.key == chosen);
    let columns = columns(&layout, projects);
    let width = columns.last().map_or(0, |column| column.end + 4);
    let height = layout
        .places
        .iter()
        .map(|place| (place.1 + 1) * ROW)
        .max()
        .unwrap_or(0);
    let edges = layout.edges.iter().map(|edge| {
        let class = classes!(
            edge.full.then_some("full"),
            emphasis(edge, projects, chosen)
        );
        html! { <path {class} d={curve(&columns, layout.places[edge.from], layout.places[edge.to])} /> }
    });
    let nodes = projects
        .iter()
        .zip(&layout.places)
        .map(|(project, &place)| {
            let is_chosen = chosen.is_some_and(|chosen| chosen.key == project.key);
            node(project, is_chosen, onchoose, &columns[place.0], place.1)
        });
    let caption = match chosen {
        Some(project) => format!(
            "`{}` is {}. {}",
            project.key,
            project.build.name(),
            project.reason
        ),
        None => {
            "A change flows from left to right. Choose a project to follow its cause.".to_owned()
        }
    };
    let legend = [Build::Full, Build::Lite, Build::Untouched]
        .map(build_badge)
        .into_iter()
        .chain([
            plain("span", "badge path-owner", "owns a changed path"),
            plain("span", "edge-key full", "full dependency"),
            plain("span", "edge-key", "lite dependency"),
        ]);
    html! {
        <div class="stack">
            <div class="project-graph" role="group" aria-label="Dependency graph">
                <div style={format!("width:{width}px;height:{height}px")}>
                    <svg aria-hidden="true">{for edges}</svg>{for nodes}
                </div>
            </div>
            {plain("p", "scroll-hint small muted", "The graph scrolls sideways.")}
            {div("row small muted", legend)}
            <div aria-live="polite">{sentence("muted", &caption)}</div>
            if let Some(project) = chosen.filter(|project| project.path_count > 1) {
                {folded(&counted(project.path_count, "changed path"), [path_list(&project.paths, project.path_count)])}
            }
            if !ignored.is_empty() {
                {folded(&counted(ignored.len(), "ignored path"), [path_list(ignored, ignored.len())])}
            }
        </div>
    }
}

/// The edges that carry the change stand out; with a chosen project, only those that reach it.
fn emphasis(
    edge: &GraphEdge,
    projects: &[ChangedProject],
    chosen: Option<&ChangedProject>,
) -> &'static str {
    let (from, to) = (&projects[edge.from].key, &projects[edge.to].key);
    let chain = &chosen.unwrap_or(&projects[edge.to]).chain;
    match chosen {
        _ if chain
            .windows(2)
            .any(|step| step[0] == *to && step[1] == *from) =>
        {
            "cause"
        }
        Some(project) if project.key == *from || project.key == *to => "near",
        _ => "idle",
    }
}

fn node(
    project: &ChangedProject,
    chosen: bool,
    onchoose: &Callback<Option<String>>,
    column: &Range<usize>,
    row: usize,
) -> Html {
    let next = (!chosen).then(|| project.key.clone());
    let (left, width, top) = (
        column.start,
        column.len(),
        row * ROW + (ROW - NODE_HEIGHT) / 2,
    );
    let style = format!("left:{left}px;top:{top}px;width:{width}px;height:{NODE_HEIGHT}px");
    html! {
        <button type="button" class={classes!(project.build.name(), (project.path_count > 0).then_some("owner"))} {style}
            title={project.name.clone()} aria-label={format!("{}: {}", project.key, project.build.name())}
            aria-pressed={chosen.to_string()} onclick={onchoose.reform(move |_| next.clone())}>
            {symbol(project.build)}{plain("span", "truncate", &project.key)}
        </button>
    }
}

/// The left and right of each column, which is about as wide as its longest name.
fn columns(layout: &GraphLayout, projects: &[ChangedProject]) -> Vec<Range<usize>> {
    let mut columns: Vec<Range<usize>> = Vec::new();
    loop {
        let members = projects
            .iter()
            .zip(&layout.places)
            .filter(|(_, place)| place.0 == columns.len());
        let Some(longest) = members.map(|(project, _)| project.key.len()).max() else {
            return columns;
        };
        let left = columns.last().map_or(MARGIN, |column| column.end + GAP);
        columns.push(left..left + (longest * 13 / 2 + 44).min(WIDEST_NODE));
    }
}

fn curve(columns: &[Range<usize>], from: Place, to: Place) -> String {
    let [start, end] = [from, to].map(|place| place.1 * ROW + ROW / 2);
    let (out, into) = (columns[from.0].end, columns[to.0].start);
    if from.0 == to.0 {
        let bulge = into - (8 + 6 * from.1.abs_diff(to.1)).min(MARGIN);
        return format!("M{into} {start}C{bulge} {start} {bulge} {end} {into} {end}");
    }
    let bend = |x: usize, from: usize, to: usize| {
        format!("C{0} {from} {0} {to} {1} {to}", x + GAP / 2, x + GAP)
    };
    if from.0 + 1 == to.0 {
        return format!("M{out} {start}{}", bend(out, start, end));
    }
    // A longer edge runs between two rows, so that it never seems to touch a project on its way.
    let channel = (from.1 + to.1).div_ceil(2).max(1) * ROW + from.1 % 3 * 2 - 2;
    format!(
        "M{out} {start}{}H{}{}",
        bend(out, start, channel),
        into - GAP,
        bend(into - GAP, channel, end)
    )
}
