//! The rules under `workflows.exclude`.

use std::rc::Rc;

use fanout_syntax::{Diagnostic, Node, Order, Value};

use super::entry::{environment, pay_to_read, written_axes};
use super::{Budget, Config, Named, TagAxis, validate};
use crate::matrix::{Id, JobType, Matrix, Printed, Tag, value_count};

pub struct Rule {
    pub node: Node,
    /// `jobs` comes last, since the other tags rule a match out more cheaply.
    pub axes: Vec<TagAxis>,
    pub(super) jobs: Vec<Id<JobType>>,
    pub(super) cost: usize,
}

/// What a rule that matches takes from a combination.
pub(super) enum Removal {
    Everything,
    Items {
        jobs: Vec<Id<JobType>>,
        environment_left: Option<Rc<Printed>>,
    },
}

impl Rule {
    /// None if the rule has errors, or an empty list that leaves nothing of it.
    pub fn read(
        matrix: &Matrix,
        node: &Node,
        budget: &mut Budget,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        // To CI, `[]` and `''` have no tags, as `{}` has none.
        let shape = match validate::is_mapping(node) {
            Err(_) if node.members().is_some_and(|members| members.is_empty()) => Ok(()),
            shape => shape,
        };
        if let Err(error) = shape.and_then(|()| pay_to_read(matrix, node, budget)) {
            errors.push(*error);
            return None;
        }
        let (mut found, mut once_crossed) = (Vec::new(), Vec::new());
        let mut axes = written_axes(matrix, node, &mut found, &mut once_crossed);
        validate::check_names(matrix, node, &mut found);
        let is_empty = axes
            .iter()
            .any(|axis| axis.is_crossed() && axis.choices.is_empty());
        if !is_empty {
            found.append(&mut once_crossed);
        }
        let can_match = found.is_empty() && !is_empty && axes.len() == node.pairs().len();
        errors.append(&mut found);
        axes.order_by_key(|axis| !axis.is_crossed());
        let names = node.get(Tag::Jobs.name()).map_or(&[][..], Node::items);
        let jobs = names
            .iter()
            .filter_map(|name| matrix.jobs.find(name))
            .collect();
        can_match.then(|| Self {
            node: node.clone(),
            axes,
            jobs,
            cost: value_count(node),
        })
    }

    /// Whether it names no project, or one of these.
    pub fn may_be_of(&self, projects: &[String]) -> bool {
        let axis = (self.axes.iter()).find(|axis| axis.meaning == Some(Tag::Project));
        axis.is_none_or(|axis| {
            let mut names = axis
                .choices
                .iter()
                .filter_map(|choice| choice.value.node.as_text());
            names.any(|name| projects.iter().any(|project| project == name))
        })
    }

    /// Whether it would take something from a combination, if only the quoted `std` were a number.
    pub(crate) fn is_evaded_by_quoted_std(&self, config: Config, jobs: &[Id<JobType>]) -> bool {
        let is_std = |axis: &&TagAxis| axis.meaning == Some(Tag::Std);
        let mut stds = self
            .axes
            .iter()
            .filter(is_std)
            .flat_map(|axis| &axis.choices);
        stds.any(|std| {
            std.value.node.as_text().is_none() && config.text(Tag::Std) == Some(&*std.value.text)
        }) && self
            .apply_axes(self.axes.iter().filter(|axis| !is_std(axis)), config, jobs)
            .is_some()
    }

    pub(super) fn apply(&self, config: Config, jobs: &[Id<JobType>]) -> Option<Removal> {
        self.apply_axes(self.axes.iter(), config, jobs)
    }

    fn apply_axes<'a>(
        &self,
        axes: impl Iterator<Item = &'a TagAxis>,
        config: Config,
        jobs: &[Id<JobType>],
    ) -> Option<Removal> {
        let (mut removed_jobs, mut environment_left) = (Vec::new(), None);
        for axis in axes {
            match axis.meaning {
                Some(Tag::Jobs) if config.entry.non_list_jobs().is_some() => {
                    let whole = config.entry.non_list_jobs()?;
                    let mut excluded = axis.node.items().iter();
                    excluded.find(|item| item.value.equals(&whole.value))?;
                }
                Some(Tag::Jobs) => {
                    let shared: Vec<_> = jobs
                        .iter()
                        .copied()
                        .filter(|job| self.jobs.contains(job))
                        .collect();
                    if shared.is_empty() {
                        return None;
                    } else if shared.len() < jobs.len() {
                        removed_jobs = shared;
                    }
                }
                Some(Tag::Environment) => {
                    environment_left = remove_items(&config.value(Tag::Environment)?.node, axis)?
                }
                _ if matches(axis, config) => {}
                _ => return None,
            }
        }
        let is_whole = removed_jobs.is_empty() && environment_left.is_none();
        Some(if is_whole {
            Removal::Everything
        } else {
            Removal::Items {
                jobs: removed_jobs,
                environment_left,
            }
        })
    }
}

fn matches(rule: &TagAxis, config: Config) -> bool {
    let mut choices = rule.choices.iter();
    match rule.meaning {
        Some(tag) if config.entry.axis(tag).is_none() => false,
        Some(Tag::Ctk) => choices.any(|choice| matches!(choice.names, Named::Toolkit(id, _) if id == config.combination.toolkit)),
        Some(Tag::Cxx) => choices.any(|choice| matches!(choice.names, Named::Host(host, _) if host == config.combination.host)),
        meaning => {
            let by_name = || config.value_on(config.entry.axes.iter().find(|axis| axis.tag == rule.tag)?);
            let value = meaning.map_or_else(by_name, |tag| config.value(tag));
            value.is_some_and(|value| choices.any(|choice| choice.value.node.value.equals(&value.node.value)))
        }
    }
}

/// None if no item is shared; else what is left, if anything is.
fn remove_items(list: &Node, rule: &TagAxis) -> Option<Option<Rc<Printed>>> {
    let is_shared = |item: &Node| {
        rule.node
            .items()
            .iter()
            .any(|excluded| excluded.value.equals(&item.value))
    };
    let left: Rc<[Node]> = list
        .items()
        .iter()
        .filter(|item| !is_shared(item))
        .cloned()
        .collect();
    if left.len() == list.items().len() {
        return None;
    }
    Some((!left.is_empty()).then(|| {
        Rc::new(environment(&Node {
            value: Value::List(left),
            ..list.clone()
        }))
    }))
}
