//! The mode's inputs, as the named texts that links and drafts store.

use std::rc::Rc;

use fanout_engine::gates::{GateInput, GateResult, ProjectMap, RoutingRules};
use fanout_engine::{
    BROKEN_COMMIT, Fields, IMPORT_CHECKER, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES,
    SAMPLE_PROJECTS, SAMPLE_RUNS_REFUSED, SAMPLE_TIER,
};
use yew::prelude::*;

use crate::ui::Shared;

#[derive(Clone, Copy, PartialEq)]
pub struct Field {
    /// Stored in links, so it never changes.
    pub name: &'static str,
    /// What messages and the page call it.
    pub title: &'static str,
    pub sample: &'static str,
}

const fn field(name: &'static str, title: &'static str, sample: &'static str) -> Field {
    Field {
        name,
        title,
        sample,
    }
}

pub const VIEW: Field = field("view", "", "preview");
pub const TAB: Field = field("tab", "", "projects");
/// The settings of the views of jobs: a line for each, with its name, a space and its value.
pub const JOBS: Field = field("jobs", "", "");
pub const STEP: Field = field("step", "", "1");
pub const PROJECT: Field = field("project", "", "");
pub const OPEN_FILE: Field = field("open", "", "");

pub const PATHS: Field = field(
    "paths",
    "Changed paths",
    "cudax/include/group.cuh\nthrust/testing/sort.cu\ndocs/index.md",
);
pub const MESSAGE: Field = field("message", "Commit message", "");
pub const PROJECTS: Field = field("projects", "Project map", SAMPLE_PROJECTS);
pub const MATRIX: Field = field("matrix", "Matrix", "");

pub const EVENT: Field = field("event", "Event", "pull_request");
pub const AUTHOR: Field = field("author", "Author", "contributor");
pub const TRAITS: Field = field("traits", "", "");
pub const DIFF: Field = field("diff", "Changed paths", IMPORT_CHECKER);
/// A line for each context: its conclusion, a space and its name.
pub const RESULTS: Field = field("results", "", "");
pub const TIER: Field = field("tier", "ci-tier.json", SAMPLE_TIER);
pub const IMPACT: Field = field("impact", "ci-impact.json", SAMPLE_IMPACT);
pub const LANES: Field = field("lanes", "ci-lanes.json", SAMPLE_LANES);
pub const LEGS: Field = field("legs", "candidate-legs.json", SAMPLE_CANDIDATE_LEGS);

pub const SHA: Field = field("sha", "Candidate commit", BROKEN_COMMIT);
pub const EVIDENCE: Field = field("evidence", "Run data", SAMPLE_RUNS_REFUSED);

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Preview,
    Route,
    Cut,
    Spots,
    Lesson,
}

impl View {
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::Preview, "preview", "Pull request"),
        (Self::Route, "route", "Routing"),
        (Self::Cut, "cut", "Release cut"),
        (Self::Spots, "spots", "Blind spots"),
        (Self::Lesson, "lesson", "Lesson"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn files(self) -> &'static [Field] {
        match self {
            Self::Preview => &[PROJECTS, MATRIX],
            Self::Route => &[TIER, IMPACT, LANES],
            Self::Cut => &[LEGS],
            Self::Spots => &[TIER, IMPACT, LANES, LEGS, PROJECTS, MATRIX],
            Self::Lesson => &[],
        }
    }

    /// What its form holds. The first is where a dropped file goes when its name says nothing.
    pub fn form(self) -> &'static [Field] {
        match self {
            Self::Preview => &[PATHS, MESSAGE, TAB, PROJECT, JOBS],
            Self::Route => &[DIFF, EVENT, AUTHOR, TRAITS, RESULTS],
            Self::Cut => &[EVIDENCE, SHA],
            Self::Spots => &[],
            Self::Lesson => &[STEP],
        }
    }
}

pub struct Inputs(pub Shared<Fields>);

impl Reducible for Inputs {
    type Action = (Field, String);

    fn reduce(self: Rc<Self>, (field, text): Self::Action) -> Rc<Self> {
        let fields = Fields::clone(&self.0).with_unless(field.name, &text, field.sample);
        Rc::new(Self(Shared::new(fields)))
    }
}

/// The inputs as they stand, and the way to change them. An absent field holds its sample.
#[derive(Clone)]
pub struct Work {
    pub fields: Shared<Fields>,
    /// None in the lesson, whose scenes are only looked at.
    changes: Option<UseReducerDispatcher<Inputs>>,
}

impl Work {
    pub fn new(inputs: &UseReducerHandle<Inputs>) -> Self {
        Self {
            fields: inputs.0.clone(),
            changes: Some(inputs.dispatcher()),
        }
    }

    pub fn fixed(fields: Fields) -> Self {
        Self {
            fields: Shared::new(fields),
            changes: None,
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.changes.is_none()
    }

    pub fn text(&self, field: Field) -> &str {
        self.fields.get(field.name).unwrap_or(field.sample)
    }

    /// The lines of a field, each split at its first space.
    pub fn pairs(&self, field: Field) -> impl Iterator<Item = (&str, &str)> {
        self.text(field)
            .lines()
            .filter_map(|line| line.split_once(' '))
    }

    pub fn is_sample(&self, field: Field) -> bool {
        self.text(field) == field.sample
    }

    pub fn view(&self) -> View {
        let named = View::ALL.iter().find(|view| view.1 == self.text(VIEW));
        named.map_or(View::Preview, |view| view.0)
    }

    pub fn set(&self, field: Field, text: &str) {
        if let Some(changes) = &self.changes {
            changes.dispatch((field, text.to_owned()));
        }
    }

    pub fn setter(&self, field: Field) -> Callback<String> {
        let work = self.clone();
        Callback::from(move |text: String| work.set(field, &text))
    }

    pub fn action(&self, field: Field, text: &str) -> Callback<()> {
        let text = text.to_owned();
        self.setter(field).reform(move |()| text.clone())
    }

    /// A link has only what its view reads, so it is short and gives away no other text.
    pub fn stored(&self, for_link: bool) -> Fields {
        let view = self.view();
        let own = || view.form().iter().chain(view.files());
        // The first field names a draft.
        let title = view
            .form()
            .first()
            .filter(|_| !for_link)
            .map_or("", |&first| self.text(first));
        let title = if for_link {
            String::new()
        } else {
            format!("{}: {:.60}", view.label(), title)
        };
        let start = Fields::default().with_unless("title", title.trim_end_matches([':', ' ']), "");
        let kept = self.fields.iter().filter(|(name, _)| match *name {
            "title" => false,
            name => !for_link || name == VIEW.name || own().any(|field| field.name == name),
        });
        kept.fold(start, |fields, (name, text)| fields.with(name, text))
    }

    pub fn input(&self, field: Field) -> GateInput<'_> {
        GateInput::new(field.title, self.text(field))
    }

    pub fn given(&self, field: Field) -> Option<GateInput<'_>> {
        Some(self.input(field)).filter(|input| !input.text.trim().is_empty())
    }

    pub fn rules(&self) -> GateResult<RoutingRules> {
        let legs = self.given(LEGS).filter(|_| self.view() == View::Spots);
        RoutingRules::read(
            self.input(TIER),
            self.input(IMPACT),
            self.given(LANES),
            legs,
        )
    }

    pub fn project_map(&self) -> GateResult<ProjectMap> {
        ProjectMap::read(self.input(PROJECTS))
    }
}
