//! Which groups of the job table the reader has folded or unfolded.

use fanout_model::JobSection;
use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::ViewProps;
use crate::ui::Shared;

/// A group is known by its title, which outlives edits.
#[derive(Clone, Default, PartialEq)]
pub struct Folding {
    pub is_open: FxHashMap<String, bool>,
    /// The keyboard is on this heading, and not on the chosen job.
    pub active: Option<String>,
    /// The filter and the grouping that it holds for.
    arrangement: [String; 2],
}

impl Folding {
    pub fn with(&self, section: &JobSection, is_open: bool) -> Self {
        let mut next = self.clone();
        next.is_open.insert(section.title.clone(), is_open);
        next.active = Some(section.title.clone());
        next
    }
}

/// A new filter or grouping starts afresh. A chosen job's group opens, and stays open after it.
#[hook]
pub fn use_folding(
    view: &ViewProps,
    sections: &Shared<Vec<JobSection>>,
    chosen: Option<usize>,
) -> UseStateHandle<Folding> {
    let arrangement = ["filter", "group"].map(|name| view.settings.text(name).to_owned());
    let afresh = Folding {
        arrangement: arrangement.clone(),
        ..Folding::default()
    };
    let folding = use_state_eq(|| afresh.clone());
    let (state, sections) = (folding.clone(), sections.clone());
    let key = chosen.map(|job| view.sheet.source.key(job));
    use_effect_with((arrangement, key, view.lit.first().copied()), move |_| {
        let mut next = match state.arrangement == afresh.arrangement {
            true => (*state).clone(),
            false => afresh,
        };
        let holds = |section: &&JobSection| chosen.is_some_and(|job| section.jobs.contains(&job));
        if let Some(section) = sections.iter().find(holds) {
            next = next.with(section, true);
        }
        next.active = None;
        state.set(next);
    });
    folding
}

/// The titles of the groups that hold the jobs of the entry at the cursor. A half-typed entry has no
/// jobs, so its groups are remembered, or the table would fold and unfold with every key.
#[hook]
pub fn use_lit_groups(view: &ViewProps, sections: &[JobSection]) -> Vec<String> {
    let titles = use_mut_ref(Vec::new);
    if !(view.is_broken && view.lit.is_empty()) {
        let is_some_jobs = (1..view.sheet.count()).contains(&view.lit.len());
        let is_lit = |job: &usize| view.lit.binary_search(job).is_ok();
        let lit =
            (sections.iter()).filter(|section| is_some_jobs && section.jobs.iter().any(is_lit));
        titles.replace(lit.map(|section| section.title.clone()).collect());
    }
    titles.borrow().clone()
}
