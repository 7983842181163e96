//! What a tag or a value of an entry means here: `13.X` is 13.4, and `max` is 23.

use fanout_matrix::{
    Analysis, AxisValue, Config, EntryIndex, Found, Indices, JobType, Matrix, Named, Plan,
    StdKeyword, StdSet, Tag, TagAxis, Tally, Targets, job_names,
};
use fanout_syntax::{Checked, Node, SourceId, Span, counted, excerpt, listed};

/// Combinations to look at, and distinct results to list.
const MOST_READ: usize = 500;
const MOST_LINES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    pub title: String,
    pub lines: Vec<String>,
}

pub fn hover(analysis: &Analysis, source: SourceId, offset: usize) -> Option<Hover> {
    let (plan, index) = analysis
        .plans
        .iter()
        .find_map(|(_, plan)| Some((plan, plan.entry_at(source, offset)?)))?;
    let matrix = plan.matrix();
    let is_here = |span: Span| span.touches(source, offset);
    for axis in &plan.entries[index].axes {
        if let Some(key) = axis.key.filter(|&key| is_here(key)) {
            let mut hover = about_tag(matrix, axis, key);
            if axis.meaning == Some(Tag::Jobs) {
                hover.lines.extend(plan.about_covering(index));
            }
            return Some(hover);
        }
        if axis.meaning == Some(Tag::Jobs)
            && let Some(name) = axis.node.items().iter().find(|name| is_here(name.span))
        {
            return about_job_name(plan, index, name);
        }
        if let Some(choice) = axis
            .choices
            .iter()
            .find(|choice| is_here(choice.value.node.span))
        {
            let (title, lines) = about_choice(plan, index, axis, choice)?;
            return Some(Hover {
                span: choice.value.node.span,
                title,
                lines,
            });
        }
    }
    // Between its fields, as on its braces, the subject is the whole entry.
    let entry = &plan.entries[index];
    let is_on_a_value = entry.axes.iter().any(|axis| is_here(axis.node.span));
    let covers = (!is_on_a_value).then(|| plan.about_covering(index))??;
    Some(Hover {
        span: entry.span(),
        title: format!(
            "This entry gives {}",
            counted(plan.job_count_of(index), "job")
        ),
        lines: vec![covers],
    })
}

fn about_tag(matrix: &Matrix, axis: &TagAxis, span: Span) -> Hover {
    let tag = &matrix.tags[axis.tag];
    let about = axis
        .meaning
        .map_or("A tag that Fanout does not know", Tag::about);
    let default = tag
        .default
        .iter()
        .map(|default| format!("Default: {}.", excerpt(&default.value.flow())));
    Hover {
        span,
        title: excerpt(&tag.key),
        lines: [format!("{about}.")].into_iter().chain(default).collect(),
    }
}

pub(super) fn stds_of(matrix: &Matrix, stds: &Checked<StdSet>) -> String {
    match stds {
        Ok(stds) if stds.bits != 0 => listed(
            matrix
                .all_stds
                .select(stds.bits)
                .map(|std| format!("C++{}", std.text)),
            "and",
        ),
        _ => "no C++ standard".into(),
    }
}

pub(super) fn about_job(matrix: &Matrix, job: &JobType) -> String {
    let needs = job
        .needs
        .map(|producer| format!(", after {}", job_names(matrix, &[producer])))
        .unwrap_or_default();
    format!(
        "on a {} runner{needs}",
        if job.on_gpu { "GPU" } else { "CPU" }
    )
}

fn about_job_name(plan: &Plan, entry: EntryIndex, name: &Node) -> Option<Hover> {
    let matrix = plan.matrix();
    let job = matrix.job_named(name).ok()?;
    let projects = plan.entries[entry]
        .axis(Tag::Project)?
        .choices
        .iter()
        .filter_map(|choice| match choice.names {
            Named::Project(project) => Some(&matrix.projects[project]),
            _ => None,
        });
    let mapped = projects.filter_map(|project| {
        let to = project
            .job_map
            .iter()
            .find(|mapping| mapping.from == job)?
            .to
            .as_ref()
            .ok()?;
        Some(format!(
            "For {}, it becomes {}.",
            project.name,
            if to.is_empty() {
                "nothing".into()
            } else {
                job_names(matrix, to)
            }
        ))
    });
    let title = format!(
        "{} runs {}",
        excerpt(&matrix.jobs[job].key),
        about_job(matrix, &matrix.jobs[job])
    );
    Some(Hover {
        span: name.span,
        title,
        lines: mapped.take(MOST_LINES).collect(),
    })
}

fn about_choice(
    plan: &Plan,
    entry: EntryIndex,
    axis: &TagAxis,
    choice: &AxisValue,
) -> Option<(String, Vec<String>)> {
    let matrix = plan.matrix();
    let is = |meaning: &str| format!("{} is {meaning}", excerpt(&choice.value.text));
    let supports = |stds| format!("Supports {}.", stds_of(matrix, stds));
    let uses_it = |config: &Config| {
        axis.choice(config.combination.ordinal)
            .is_some_and(|other| std::ptr::eq(other, choice))
    };
    let combinations = || {
        plan.combinations_of(entry)
            .filter(|&at| uses_it(&plan.config(at)))
            .take(MOST_READ)
    };
    Some(match (choice.names, axis.meaning?) {
        (Named::Toolkit(id, _), _) => (
            is(&format!("CTK {}", matrix.toolkits[id].key)),
            vec![supports(&matrix.toolkits[id].stds)],
        ),
        (Named::Host(host, found), _) => {
            let (_, version) = matrix.host(host);
            let newest = if found == Found::AsNewest {
                ", the newest listed"
            } else {
                ""
            };
            let system = format!(
                "Runs on {}.",
                if matrix.host_names(host).is_windows() {
                    "Windows"
                } else {
                    "Linux"
                }
            );
            (
                is(&(matrix.host_label(host) + newest)),
                vec![supports(&version.stds), system],
            )
        }
        (Named::Project(id), _) => (
            is(&matrix.projects[id].name),
            vec![supports(&matrix.projects[id].stds)],
        ),
        (Named::Device(id), _) => (is(&matrix.device_compilers[id].name), Vec::new()),
        (Named::CodegenTarget(id), _) => (is(&matrix.codegen_targets[id].name), Vec::new()),
        (Named::Gpu(id), _) => {
            let gpu = &matrix.gpus[id];
            (
                is(&format!(
                    "the {}, SM {}",
                    gpu.name,
                    listed(gpu.sm.iter().map(|sm| &sm.text), "and")
                )),
                vec!["Only jobs that need a GPU run on it.".into()],
            )
        }
        (_, Tag::Std) => {
            StdKeyword::named(choice.value.node.as_text()?)?;
            let stds = distinct(combinations().filter_map(|at| {
                plan.config(at)
                    .text(Tag::Std)
                    .map(|std| format!("C++{std}"))
            }))?;
            let by_host = combinations()
                .map(|at| plan.config(at))
                .filter_map(|config| {
                    Some(format!(
                        "{}: C++{}",
                        matrix.host_label(config.combination.host),
                        config.text(Tag::Std)?
                    ))
                });
            let varies = stds.len() > 1 && matches!(&*choice.value.text, "min" | "max");
            (
                is(&listed(&stds, if varies { "or" } else { "and" })),
                if varies {
                    distinct(by_host)?
                } else {
                    Vec::new()
                },
            )
        }
        (_, Tag::Sm) => {
            let sms = distinct(
                combinations().filter_map(|at| plan.config(at).text(Tag::Sm).map(String::from)),
            )?;
            let jobs = combinations()
                .filter_map(|at| plan.occurrences_in(Indices::only(at)).next())
                .map(|at| plan.spec(at));
            let built = distinct(jobs.map(|job| {
                Targets::of(&job)
                    .lists()
                    .unwrap_or_else(|| Targets::of(&job).basis(&job))
            }));
            (
                if &*choice.value.text == "gpu" {
                    is(&format!("SM {}", listed(&sms, "or")))
                } else {
                    "SM targets".into()
                },
                built.unwrap_or_default(),
            )
        }
        _ => return None,
    })
}

fn distinct(texts: impl Iterator<Item = String>) -> Option<Vec<String>> {
    let mut tally = Tally::default();
    texts.for_each(|text| _ = tally.place(|out| out.push_str(&text)));
    Some(
        tally
            .into_sorted()
            .into_iter()
            .take(MOST_LINES)
            .collect::<Vec<_>>(),
    )
    .filter(|texts| !texts.is_empty())
}
