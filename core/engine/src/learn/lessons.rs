//! The lessons of `static/lessons/`, and the checking of their tasks.

use std::rc::Rc;

use fanout_matrix::{
    ENTRY_ID, OVERRIDE, Plan, Question, Selection, Workspace, answer_in, diagnose,
};
use fanout_syntax::{Node, Severity, SourceId, read_yaml};

const LESSONS: &str = include_str!("../../../../static/lessons/lessons.yaml");

pub struct Lesson {
    /// Stable: links and drafts store it.
    pub id: String,
    /// A word or two.
    pub tab: String,
    pub title: String,
    pub paragraphs: Vec<String>,
    pub task: String,
    pub start: String,
    pub hint: String,
    pub solution: String,
    /// What to take away, shown once every goal is met.
    pub moral: String,
    goals: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonGoal {
    pub label: String,
    pub is_met: bool,
}

fn text(node: &Node, key: &str) -> String {
    node.get(key)
        .and_then(Node::as_text)
        .unwrap_or_default()
        .into()
}

pub fn lessons() -> Vec<Lesson> {
    let lesson = |node: &Node| Lesson {
        id: text(node, "id"),
        tab: text(node, "tab"),
        title: text(node, "title"),
        paragraphs: text(node, "text").lines().map(String::from).collect(),
        task: text(node, "task"),
        start: text(node, "start"),
        hint: text(node, "hint"),
        solution: text(node, "solution"),
        moral: text(node, "moral"),
        goals: node
            .get("goals")
            .map_or(Vec::new(), |goals| goals.items().to_vec()),
    };
    read_yaml(LESSONS, SourceId::default())
        .map(|document| document.root.items().iter().map(lesson).collect())
        .unwrap_or_default()
}

impl Lesson {
    /// Its own goals, then the one that all lessons have. `plan` is that of the learner's entries,
    /// if they can be read.
    pub fn goals(&self, plan: Option<&Plan>) -> Vec<LessonGoal> {
        let plan = plan.filter(|plan| is_learners(plan));
        let is_clean = |plan| {
            diagnose(plan)
                .iter()
                .all(|found| found.severity() == Severity::Note)
        };
        let own = self.goals.iter().map(|goal| LessonGoal {
            label: text(goal, "label"),
            is_met: plan.is_some_and(|plan| is_met(goal, plan)),
        });
        own.chain([LessonGoal {
            label: "CI accepts it, with no warning".into(),
            is_met: plan.is_some_and(is_clean),
        }])
        .collect()
    }

    pub fn is_solved_by(&self, entry: &str) -> bool {
        let workspace = Workspace::read(None, Some(entry));
        let plan = workspace.plan(&Selection::workflow(&learners_workflow(&workspace)));
        self.goals(Some(&plan)).iter().all(|goal| goal.is_met)
    }
}

/// Entries may be pasted alone, or under any workflow's name. With none, it is the empty override.
pub(super) fn learners_workflow(workspace: &Workspace) -> Rc<str> {
    let usual = workspace.usual_workflow();
    match workspace.workflow(&usual) {
        Some(workflow) if workflow.node.span.source == ENTRY_ID => usual,
        _ => OVERRIDE.into(),
    }
}

fn is_learners(plan: &Plan) -> bool {
    let mut entries = plan.entries.iter();
    entries.any(|entry| entry.span().source == ENTRY_ID)
}

fn is_met(goal: &Node, plan: &Plan) -> bool {
    let jobs = match goal.get("ask").and_then(Node::as_text) {
        Some(question) => Question::parse(&plan.workspace, question)
            .ok()
            .map(|question| answer_in(plan, &question.terms).jobs.len()),
        None => Some(plan.job_count()),
    };
    let holds = |key, compare: &dyn Fn(usize) -> bool| {
        goal.get(key)
            .and_then(Node::as_int)
            .is_none_or(|wanted| compare(wanted as usize))
    };
    holds("jobs", &|wanted| jobs == Some(wanted))
        && holds("at_least", &|wanted| jobs >= Some(wanted))
        && holds("entries", &|wanted| plan.entries.len() == wanted)
}
