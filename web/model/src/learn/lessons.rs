//! The lessons of `static/lessons/`, and the checking of their tasks.

use std::rc::Rc;

use fanout_engine::{DocumentKind, KnownPath, Repository, Text};
use fanout_matrix::{
    ENTRY_ID, Job, JobFilter, OVERRIDE, Plan, Selection, Targets, Workspace, diagnose,
};
use fanout_syntax::{Severity, SourceId, read_yaml};
use serde::{Deserialize, Deserializer};

use crate::link::Fields;
use crate::workflow::WorkflowPreview;

const LESSONS: &str = include_str!("../../../../static/lessons/lessons.yaml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Links and drafts store it, so it never changes.
    pub id: String,
    /// The label of its tab, in a word or two.
    pub tab: String,
    pub title: String,
    #[serde(rename = "text", deserialize_with = "lines")]
    pub paragraphs: Vec<String>,
    pub task: String,
    pub start: String,
    pub hint: String,
    pub solution: String,
    /// What to take away, shown once every goal is met.
    pub moral: String,
    /// The job of its workflow whose check the branch requires.
    pub required: Option<String>,
    goals: Vec<GoalRule>,
}

/// A goal as the file states it. Each count that it gives must hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalRule {
    #[serde(default)]
    label: String,
    /// A question that picks the jobs to count. Without one, all jobs count.
    ask: Option<String>,
    jobs: Option<usize>,
    at_least: Option<usize>,
    entries: Option<usize>,
    /// Only jobs that build for this architecture and no other count.
    only_sm: Option<u32>,
    /// If the job with this id fails, the pull request must be unable to merge.
    fails: Option<String>,
    /// If no job fails, the pull request must be able to merge.
    #[serde(default)]
    merges: bool,
    /// Further counts that must hold.
    #[serde(default)]
    also: Vec<GoalRule>,
}

impl GoalRule {
    fn allows(&self, jobs: Option<usize>) -> bool {
        self.jobs.is_none_or(|wanted| jobs == Some(wanted))
            && self.at_least.is_none_or(|wanted| jobs >= Some(wanted))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonGoal {
    pub label: String,
    pub is_met: bool,
}

fn lines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(deserializer)?
        .lines()
        .map(String::from)
        .collect())
}

/// They go through Fanout's reader and JSON, which the page has already, and so it links no second YAML parser.
pub fn lessons() -> Vec<Lesson> {
    let document = read_yaml(LESSONS, SourceId::default()).ok();
    let json = document.and_then(|document| document.root.value.json());
    serde_json::from_str(&json.unwrap_or_default()).expect("the built-in lessons are well formed")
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
            label: goal.label.clone(),
            is_met: plan.is_some_and(|plan| is_met(goal, plan)),
        });
        own.chain([LessonGoal {
            label: "CI accepts it, with no warning".into(),
            is_met: plan.is_some_and(is_clean),
        }])
        .collect()
    }

    /// Whether its task is set in one of GitHub's workflows, and not in entries.
    pub fn is_of_workflow(&self) -> bool {
        DocumentKind::is_workflow(&self.start)
    }

    /// What stands around such a lesson's workflow: the rules of its branch.
    pub fn rules(&self) -> Repository {
        let rules = |id| {
            Text::yours(
                "the lesson's rules",
                format!("version: 1\nrequired: [{id}]\n"),
            )
        };
        Repository::default().with(KnownPath::SCENARIOS, self.required.as_ref().map(rules))
    }

    /// The same as [`Self::goals`], for such a lesson.
    pub fn workflow_goals(&self, text: &str) -> Vec<LessonGoal> {
        let preview = Rc::new(WorkflowPreview::beside(
            self.rules(),
            text,
            &Fields::default(),
        ));
        let sheet = preview.sheet();
        let stops_merge = |id: &String| {
            let supposed = preview.suppose_failure(id);
            supposed.is_some_and(|supposed| supposed.failure.may_merge == Some(false))
        };
        let merges = || self.required.iter().all(|id| preview.passes_when_green(id));
        let own = self.goals.iter().map(|goal| {
            let filter = format!("state:runs {}", goal.ask.as_deref().unwrap_or_default());
            LessonGoal {
                label: goal.label.clone(),
                is_met: preview.is_readable()
                    && goal.allows(Some(sheet.matching(&filter).len()))
                    && goal.fails.iter().all(stops_merge)
                    && (!goal.merges || merges()),
            }
        });
        own.chain([LessonGoal {
            label: "GitHub accepts it, with no warning".into(),
            is_met: preview.count(Severity::Note) == preview.diagnostics.len(),
        }])
        .collect()
    }

    pub fn is_solved_by(&self, entry: &str) -> bool {
        if self.is_of_workflow() {
            return self.workflow_goals(entry).iter().all(|goal| goal.is_met);
        }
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

fn is_met(goal: &GoalRule, plan: &Plan) -> bool {
    let filter = match &goal.ask {
        Some(question) => JobFilter::question(&plan.workspace, question).ok(),
        None => Some(JobFilter::default()),
    };
    let builds_only = |job: &Job, number| {
        let targets = Targets::of(job);
        (targets.machine_code.iter().chain(&targets.ptx)).all(|arch| arch.number == number)
    };
    let jobs = filter.map(|filter| {
        let counts =
            |job: &Job| filter.matches(job) && goal.only_sm.is_none_or(|sm| builds_only(job, sm));
        plan.jobs().filter(counts).count()
    });
    goal.allows(jobs)
        && goal.also.iter().all(|other| is_met(other, plan))
        && goal
            .entries
            .is_none_or(|wanted| plan.entries.len() == wanted)
}
