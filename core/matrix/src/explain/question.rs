//! A question in a few words, such as "cub, test, msvc in pull_request".

use std::rc::Rc;

use fanout_syntax::{Node, Span, Style, Value, Vocabulary, excerpt};

use crate::describe::Column;
use crate::expand::Spec;
use crate::matrix::{CPUS, DefinitionTable, Id, JobType, Matrix};
use crate::workspace::Workspace;

const MOST_TERMS: usize = 16;

/// One thing that a job must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// This job type, or one that the project's `job_map` makes of it.
    Job(Id<JobType>),
    Value(Column, String),
}

impl Term {
    pub fn column(&self) -> Column {
        match self {
            Self::Job(_) => Column::Job,
            Self::Value(column, _) => *column,
        }
    }

    pub fn holds_for(&self, job: &Spec) -> bool {
        match self {
            Self::Job(wanted) => {
                let mut mappings = job
                    .project()
                    .job_map
                    .iter()
                    .filter(|mapping| mapping.from == *wanted);
                job.job == *wanted
                    || mappings.any(|mapping| mapping.to.iter().flatten().any(|&to| to == job.job))
            }
            Self::Value(column, text) => column.text(job) == *text,
        }
    }

    pub fn label(&self, matrix: &Matrix) -> String {
        match self {
            Self::Job(job) => matrix.jobs[*job].key.to_string(),
            Self::Value(column, text) => column.phrase(text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub terms: Vec<Term>,
    pub workflow: Option<Rc<str>>,
}

impl Question {
    /// Words are names from the matrix, or `tag=value`. The error is a sentence or two.
    pub fn parse(workspace: &Workspace, text: &str) -> Result<Self, String> {
        let mut question = Self {
            terms: Vec::new(),
            workflow: None,
        };
        let joined = text
            .replace(": ", "=")
            .replace(':', "=")
            .replace(['\'', '"', '[', ']', '{', '}', '?'], "");
        let words = joined
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !["", "in", "on", "with", "and", "for"].contains(word));
        for word in words {
            if let Some(workflow) = workspace
                .runnable_workflows()
                .find(|workflow| &*workflow.name == word)
            {
                question.workflow = Some(workflow.name.clone());
            } else if question.terms.len() == MOST_TERMS {
                return Err(format!(
                    "A question may have at most {MOST_TERMS} words. Leave some out."
                ));
            } else {
                question.terms.push(
                    term(&workspace.matrix, word).ok_or_else(|| unknown_word(workspace, word))?,
                );
            }
        }
        if question.terms.is_empty() {
            return Err("Name what to look for, such as `cub, test, msvc in pull_request`.".into());
        }
        Ok(question)
    }
}

fn term(matrix: &Matrix, word: &str) -> Option<Term> {
    const BY_NAME: [Column; 9] = [
        Column::Project,
        Column::Job,
        Column::Host,
        Column::Toolkit,
        Column::Gpu,
        Column::Device,
        Column::Cpu,
        Column::Os,
        Column::Std,
    ];
    if let Some((tag, value)) = word.split_once('=') {
        return term_in(
            matrix,
            if tag == "jobs" {
                Column::Job
            } else {
                Column::named(tag)?
            },
            value,
        );
    }
    let lowered = word.to_ascii_lowercase();
    let prefixed = [
        ("c++", Column::Std),
        ("sm_", Column::Sm),
        ("sm", Column::Sm),
        ("ctk", Column::Toolkit),
        ("py", Column::Python),
    ];
    let numbered = |(prefix, column): (&str, Column)| {
        let value = word.get(prefix.len()..).filter(|value| {
            lowered.starts_with(prefix) && value.starts_with(|c: char| c.is_ascii_digit())
        })?;
        term_in(matrix, column, value)
    };
    BY_NAME
        .into_iter()
        .find_map(|column| term_in(matrix, column, word))
        .or_else(|| prefixed.into_iter().find_map(numbered))
}

fn term_in(matrix: &Matrix, column: Column, word: &str) -> Option<Term> {
    let node = |text: &str| Node {
        value: Value::Text(text.into()),
        span: Span::default(),
        style: Style::Plain,
    };
    let value = |text: &str| Some(Term::Value(column, text.into()));
    match column {
        Column::Project => value(
            &matrix.projects[by_key_or_name(&matrix.projects, word, |project| &project.name)?].name,
        ),
        Column::Job => by_key_or_name(&matrix.jobs, word, |job| &job.name).map(Term::Job),
        Column::Gpu => {
            value(&matrix.gpus[by_key_or_name(&matrix.gpus, word, |gpu| &gpu.name)?].name)
        }
        Column::Device => value(
            &matrix.device_compilers
                [by_key_or_name(&matrix.device_compilers, word, |device| &device.name)?]
            .name,
        ),
        Column::Toolkit => value(
            &matrix.toolkits[matrix
                .toolkit_named(&node(matrix.toolkit_vocabulary().respelt(word)?))
                .ok()?
                .0]
                .key,
        ),
        // A bare family asks about any of its versions, unlike in an entry.
        Column::Host | Column::Family => {
            match by_key_or_name(&matrix.hosts, word, |family| &family.name) {
                Some(family) => Some(Term::Value(
                    Column::Family,
                    matrix.hosts[family].name.to_string(),
                )),
                None => Some(Term::Value(
                    Column::Host,
                    matrix.host_label(
                        matrix
                            .host_named(&node(matrix.host_vocabulary().respelt(word)?))
                            .ok()?
                            .0,
                    ),
                )),
            }
        }
        Column::Cpu => value(
            CPUS.into_iter()
                .find(|cpu| cpu.eq_ignore_ascii_case(word))?,
        ),
        Column::Os => value(
            ["linux", "windows"]
                .into_iter()
                .find(|os| os.eq_ignore_ascii_case(word))?,
        ),
        Column::Std => value(word).filter(|_| {
            word.parse::<u8>()
                .is_ok_and(|std| (11..50).contains(&std) && std % 3 == 2)
        }),
        _ => value(word),
    }
}

fn by_key_or_name<T>(
    table: &DefinitionTable<T>,
    word: &str,
    name: fn(&T) -> &str,
) -> Option<Id<T>> {
    let by_key = table
        .ids()
        .find(|&id| table[id].key.eq_ignore_ascii_case(word));
    by_key.or_else(|| {
        table
            .ids()
            .find(|&id| name(&table[id]).eq_ignore_ascii_case(word))
    })
}

fn unknown_word(workspace: &Workspace, word: &str) -> String {
    let matrix = &workspace.matrix;
    let names = (matrix.projects.iter().map(|def| &*def.key))
        .chain(matrix.jobs.iter().map(|def| &*def.key))
        .chain(matrix.hosts.iter().map(|def| &*def.key))
        .chain(matrix.toolkits.iter().map(|def| &*def.key))
        .chain(matrix.gpus.iter().map(|def| &*def.key))
        .chain(
            workspace
                .runnable_workflows()
                .map(|workflow| &*workflow.name),
        );
    let advice = match Vocabulary::of(names).nearest(word).first() {
        Some(near) => format!("Did you mean {}?", excerpt(near)),
        None => {
            "Use projects, jobs, compilers, toolkits, GPUs and workflows, or a tag such as `sm=90`."
                .into()
        }
    };
    format!(
        "{} is nothing that the matrix defines. {advice}",
        excerpt(word)
    )
}
