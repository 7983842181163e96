//! An entry with its defaults filled in and its names looked up, ready to be crossed.

use fanout_syntax::{Checked, Diagnostic, Node, Span, Vocabulary};

use super::shared_jobs::SharedJobs;
use super::{Budget, Cost, Named, TagAxis, has_room, validate};
use crate::matrix::{Id, JobType, Matrix, Printed, Tag, value_count};

/// Without any of these, there is no combination.
const ALWAYS_NEEDED: [Tag; 2] = [Tag::Jobs, Tag::Project];

pub struct Entry {
    pub node: Node,
    /// The tags as written, then the defaults. The first varies slowest.
    pub axes: Vec<TagAxis>,
    places: [Option<u16>; Tag::ALL.len()],
    /// How many combinations the lists give, before `std` keywords.
    pub size: usize,
    pub jobs: Vec<Id<JobType>>,
    /// The `environment` tag, whose text is the JSON that a job carries.
    pub environment: Option<Printed>,
    pub shared_jobs: Option<Box<SharedJobs>>,
    /// False if CI rejects it; it then gives no jobs.
    pub is_valid: bool,
    /// What expanding it took from the budget.
    pub cost: Cost,
}

impl Entry {
    /// Always gives an entry, so that one with errors keeps its place among the others.
    pub fn read(
        matrix: &Matrix,
        node: &Node,
        budget: &mut Budget,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut entry = Self {
            node: node.clone(),
            axes: Vec::new(),
            places: [None; Tag::ALL.len()],
            size: 0,
            jobs: Vec::new(),
            environment: None,
            shared_jobs: None,
            is_valid: false,
            cost: Cost::default(),
        };
        let mut found = Vec::new();
        match validate::is_mapping(node).and_then(|()| pay_to_read(matrix, node, budget)) {
            Ok(()) => entry.fill(matrix, &mut found),
            Err(error) => found.push(*error),
        }
        entry.is_valid = found.is_empty();
        errors.append(&mut found);
        entry
    }

    pub fn span(&self) -> Span {
        self.node.span
    }

    pub fn axis(&self, tag: Tag) -> Option<&TagAxis> {
        self.axes.get(self.places[tag as usize]? as usize)
    }

    /// Where the entry gives a tag's value, or else the entry itself.
    pub fn span_of(&self, tag: Tag) -> Span {
        self.axis(tag)
            .filter(|axis| axis.key.is_some())
            .map_or(self.span(), |axis| axis.node.span)
    }

    /// CI misses `ctk` and `cxx` only in a combination that is kept.
    pub fn lacks_a_compiler(&self) -> bool {
        self.axis(Tag::Ctk).is_none() || self.axis(Tag::Cxx).is_none()
    }

    /// `jobs`, if it is a mapping or text. CI can loop over those, but not add to or take from them.
    pub(super) fn non_list_jobs(&self) -> Option<&Node> {
        let node = &self.axis(Tag::Jobs)?.node;
        node.as_list().is_none().then_some(node)
    }

    fn fill(&mut self, matrix: &Matrix, errors: &mut Vec<Diagnostic>) {
        let mut once_crossed = Vec::new();
        self.axes = written_axes(matrix, &self.node, errors, &mut once_crossed);
        self.add_defaults(matrix, errors, &mut once_crossed);
        validate::check_names(matrix, &self.node, errors);
        let checks = [
            validate::check_is_json(&self.node),
            validate::check_clang_cuda(&self.node),
        ];
        errors.extend(
            checks
                .into_iter()
                .filter_map(Result::err)
                .map(|error| *error),
        );

        self.size = 1;
        for (place, axis) in self.axes.iter_mut().enumerate().rev() {
            if let Some(tag) = axis.meaning {
                self.places[tag as usize] = Some(place as u16);
            }
            if axis.is_crossed() {
                axis.stride = u32::try_from(self.size).unwrap_or(u32::MAX).max(1);
                self.size = self.size.saturating_mul(axis.choices.len());
            }
        }
        self.environment = self
            .axis(Tag::Environment)
            .map(|axis| environment(&axis.node));
        self.read_jobs_and_projects(matrix, &mut once_crossed);
        let undefined = [
            matrix.toolkits.ids().next().is_none().then_some(Tag::Ctk),
            matrix.any_host().is_none().then_some(Tag::Cxx),
        ];
        let absent = (ALWAYS_NEEDED
            .into_iter()
            .chain(undefined.into_iter().flatten()))
        .filter(|&tag| self.axis(tag).is_none() && !self.misspells(matrix, tag.name()));
        once_crossed.extend(absent.map(|tag| validate::missing_tag(&self.node, tag.name())));
        // CI meets these only in a combination, and an empty list gives none.
        if self.size > 0 {
            errors.append(&mut once_crossed);
        }
    }

    fn add_defaults(
        &mut self,
        matrix: &Matrix,
        errors: &mut Vec<Diagnostic>,
        once_crossed: &mut Vec<Diagnostic>,
    ) {
        let written = self.axes.len();
        for id in matrix.tags.ids() {
            let tag = &matrix.tags[id];
            errors.extend(tag.validated().err().map(|error| *error));
            if validate::is_overwritten(&tag.pair)
                || self.axes[..written].iter().any(|axis| axis.tag == id)
            {
                continue;
            }
            if let Some(default) = &tag.default {
                self.axes
                    .push(TagAxis::new(matrix, id, None, default, once_crossed));
            } else if tag.required && !self.misspells(matrix, &tag.key) {
                errors.push(validate::missing_tag(&self.node, &tag.key));
            }
        }
    }

    /// A misspelt tag is one mistake, not an unknown tag and a missing one.
    fn misspells(&self, matrix: &Matrix, tag: &str) -> bool {
        let mut unknown = self.node.pairs().iter().filter(|pair| {
            matrix.tags.find(&pair.key).is_none() && !validate::is_overwritten(pair)
        });
        unknown.any(|pair| {
            pair.key
                .as_text()
                .is_some_and(|key| !Vocabulary::of([tag]).nearest(key).is_empty())
        })
    }

    fn read_jobs_and_projects(&mut self, matrix: &Matrix, errors: &mut Vec<Diagnostic>) {
        let mut jobs = Vec::new();
        if let Some(axis) = self.axis(Tag::Jobs) {
            // Text is a list of its letters to CI, which is never what was meant.
            let is_job = |name: &Node| matrix.jobs.find(name).is_some();
            let names = (axis.node.members())
                .filter(|names| axis.node.as_text().is_none() || names.iter().all(is_job));
            if names.is_none() {
                errors.push(validate::jobs_not_a_list(&axis.node));
            }
            for name in names.as_deref().unwrap_or_default() {
                if has_room(errors) {
                    jobs.extend(
                        matrix
                            .job_named(name)
                            .map_err(|error| errors.push(*error))
                            .ok(),
                    );
                }
            }
        }
        self.jobs = jobs;
        for choice in self
            .axis(Tag::Project)
            .map_or(&[][..], |axis| &axis.choices)
        {
            if matches!(choice.names, Named::Nothing) && has_room(errors) {
                errors.extend(
                    matrix
                        .project_named(&choice.value.node)
                        .err()
                        .map(|error| *error),
                );
            }
        }
    }

    /// What CI would find wrong once it came to describe a job, to report beside an earlier error.
    pub(super) fn later_errors(&self, matrix: &Matrix, errors: &mut Vec<Diagnostic>) {
        for tag in [Tag::Cudacxx, Tag::CmakeOptions, Tag::Args] {
            for choice in self.axis(tag).map_or(&[][..], |axis| &axis.choices) {
                let checked = match tag {
                    _ if !has_room(errors) => return,
                    Tag::Cudacxx => matrix.device_compiler_named(&choice.value.node).map(drop),
                    _ => validate::check_is_text(tag, &choice.value.node),
                };
                errors.extend(checked.err().map(|error| *error));
            }
        }
    }
}

pub(super) fn pay_to_read(matrix: &Matrix, node: &Node, budget: &mut Budget) -> Checked<()> {
    let values = value_count(node) + matrix.default_values;
    budget.values.spend(values, node.span)?;
    budget
        .comparisons
        .spend(values.saturating_mul(matrix.lookup_cost), node.span)
}

pub(super) fn written_axes(
    matrix: &Matrix,
    node: &Node,
    errors: &mut Vec<Diagnostic>,
    once_crossed: &mut Vec<Diagnostic>,
) -> Vec<TagAxis> {
    let mut axes = Vec::with_capacity(node.pairs().len() + 6);
    for pair in node
        .pairs()
        .iter()
        .filter(|pair| !validate::is_overwritten(pair))
    {
        match matrix.tag_named(&pair.key) {
            Ok(tag) => axes.push(TagAxis::new(
                matrix,
                tag,
                Some(pair.key.span),
                &pair.value,
                once_crossed,
            )),
            Err(error) => errors.push(*error),
        }
        if !has_room(errors) {
            break;
        }
    }
    axes
}

pub(super) fn environment(node: &Node) -> Printed {
    let json = node.value.truthy().then(|| node.value.json()).flatten();
    Printed {
        node: node.clone(),
        text: json.as_deref().unwrap_or("[]").into(),
    }
}
