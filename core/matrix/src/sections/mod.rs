//! `compile_time` and `sass`: the sections whose jobs a pull request runs beside its workflow.
//!
//! CI reads them with parsers of their own, so their jobs are in no plan.

mod check;
mod schema;

pub(crate) use check::check_sections;
pub use schema::{Field, FieldKind, Section};

use fanout_syntax::{Node, Span};

use crate::matrix::{Matrix, PULL_REQUEST};

/// One item of a section, which is one job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectionJob {
    pub section: Section,
    pub id: String,
    pub runner: String,
    /// It runs only when this project builds, in full or lite.
    pub project: Option<String>,
    /// False for an item of a later form, which is only counted.
    pub is_judged: bool,
    /// The item on one line, to tell whether it changed.
    pub definition: String,
    pub span: Span,
}

impl Section {
    fn items(self, matrix: &Matrix) -> &[Node] {
        let list = (matrix.root.get(self.name())).and_then(|section| section.get(PULL_REQUEST));
        list.and_then(Node::as_list).unwrap_or_default()
    }

    /// The key that marks an item of a later form than Fanout's rules describe.
    fn later_key(self, item: &Node) -> Option<&Node> {
        let pair = item.as_map()?.pair("project")?;
        (self == Self::CompileTime).then_some(&pair.key)
    }
}

impl Matrix {
    /// The jobs of both sections, in the order of the file.
    pub fn section_jobs(&self) -> Vec<SectionJob> {
        let job = |section: Section, item: &Node| {
            let text = |key| item.get(key).map(|node| node.value.to_text().to_string());
            let (runner, project) = match section {
                Section::CompileTime => {
                    let gpu = text("gpu").unwrap_or_default();
                    (format!("linux-amd64-gpu-{gpu}-latest-1"), None)
                }
                Section::Sass => (
                    "linux-amd64-cpu32m".into(),
                    Some(text("project").unwrap_or("cub".into())),
                ),
            };
            SectionJob {
                section,
                id: text("id").unwrap_or_default(),
                runner,
                project,
                is_judged: section.later_key(item).is_none(),
                definition: item.value.flow(),
                span: item.span,
            }
        };
        let of_section = |section: Section| {
            let items = section.items(self).iter();
            items.map(move |item| job(section, item))
        };
        Section::ALL.into_iter().flat_map(of_section).collect()
    }
}
