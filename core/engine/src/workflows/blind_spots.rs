//! Legs that first run after the merge.

use std::collections::BTreeSet;

use fanout_actions::{EventGrid, GridLeg, LateLeg, WorkflowFolder};
use fanout_gates::ListedJobs;
use fanout_syntax::{Code, Diagnostic, Severity, Span, shortened_job_name};
use rustc_hash::FxHashMap;

use super::drafts::draft_name;
use crate::source_lookup::Location;

fanout_syntax::reports! {
    /// Something that the workflows leave unchecked, or on which a gate's file disagrees with them.
    pub struct WorkflowSpot {
        /// A stable code, such as `after-merge`. `docs/actions.md` lists them.
        pub code: String,
        /// Whether it is a fault. The others are often deliberate.
        pub serious: bool,
        /// The workflow's file name.
        pub workflow: String,
        /// The names of the legs, which are all of one job if the workflow has them.
        pub jobs: Vec<String>,
        pub message: String,
        /// The cure.
        pub help: String,
        /// Where the job is declared.
        pub location: Option<Location>,
    }
}

impl WorkflowSpot {
    pub(super) fn new(found: &Diagnostic, workflow: &str, jobs: Vec<String>) -> Self {
        Self {
            code: found.code.name().into(),
            serious: found.severity() != Severity::Note,
            workflow: workflow.into(),
            jobs,
            message: format!("{}.", found.message),
            help: found.help.clone(),
            location: None,
        }
    }

    /// Legs of one job with the same finding make one spot, unless a comment on the job dismisses it.
    pub(super) fn of_legs<'a>(
        folder: &WorkflowFolder,
        legs: impl IntoIterator<Item = (&'a GridLeg, Diagnostic)>,
    ) -> Vec<Self> {
        let (mut spots, mut places) = (Vec::new(), FxHashMap::default());
        for (leg, found) in legs {
            let key = (leg.file, found.span, found.message.clone());
            let place = *places.entry(key).or_insert_with(|| {
                (!found.is_dismissed(folder.source(found.span.source))).then(|| {
                    spots.push(Self {
                        location: Some(Location::new(folder, found.span)),
                        ..Self::new(&found, &folder.files[leg.file].file_name, Vec::new())
                    });
                    spots.len() - 1
                })
            });
            if let Some(place) = place {
                spots[place].jobs.push(leg.job.name.clone());
            }
        }
        spots
    }
}

/// The names in a gate's file, by workflow, each as GitHub would list it.
pub(super) struct ListedNames<'a>(FxHashMap<&'a str, BTreeSet<String>>);

impl<'a> ListedNames<'a> {
    pub(super) fn new(lists: &'a [ListedJobs]) -> Self {
        let mut names = FxHashMap::<_, BTreeSet<_>>::default();
        for list in lists {
            let own = names.entry(&*list.workflow).or_default();
            own.extend(list.jobs.iter().cloned());
            own.extend(list.jobs.iter().filter_map(|name| shortened_job_name(name)));
        }
        Self(names)
    }

    /// Whether the leg is named, as any event shows it.
    pub(super) fn has(&self, folder: &WorkflowFolder, leg: &GridLeg) -> bool {
        let Some(names) = self.0.get(&*folder.files[leg.file].file_name) else {
            return false;
        };
        leg.rows.iter().flatten().any(|row| {
            names.contains(&draft_name(row))
                || match row.has_known_name() {
                    true => {
                        names.contains(&shortened_job_name(&row.name).unwrap_or(row.name.clone()))
                    }
                    false => (names.range(row.name_start().to_owned()..))
                        .take_while(|name| name.starts_with(row.name_start()))
                        .any(|name| row.may_be_named(name)),
                }
        })
    }
}

pub(super) fn late_legs(
    folder: &WorkflowFolder,
    grid: &EventGrid,
    candidates: Option<&[ListedJobs]>,
) -> Vec<WorkflowSpot> {
    let names = candidates.map(ListedNames::new);
    let late = grid.legs.iter().filter_map(|leg| {
        let late = leg.late?;
        let is_watched = names.as_ref().map(|names| names.has(folder, leg));
        Some((leg, late_finding(leg.job.span, late, is_watched)))
    });
    WorkflowSpot::of_legs(folder, late)
}

fn late_finding(span: Span, late: LateLeg, is_watched: Option<bool>) -> Diagnostic {
    const EARLIER: &str = "Let a pull request run it, if that is too late.";
    let (code, is_hole, message, help) = match (late, is_watched) {
        (LateLeg::Release, _) => (
            Code::ReleaseOnly,
            false,
            "It is meant for releases or deployments, so nothing tries it before one",
            "Let a pull request run it without publishing, if a break would spoil a release.",
        ),
        (LateLeg::Housekeeping, _) => (
            Code::Housekeeping,
            false,
            "It looks like a bot, a scanner or a cache warmer, and no pull request runs it",
            "Let a pull request run it, if it does check the code.",
        ),
        (_, Some(true)) => (
            Code::AfterMerge,
            false,
            "No pull request runs it, so a break shows only after the merge. The cut asks for it",
            EARLIER,
        ),
        (_, Some(false)) => (
            Code::UnwatchedLeg,
            late == LateLeg::Push,
            "No pull request runs it and the cut does not ask for it, so it can stay red unseen",
            "List it in the candidate legs, or let a pull request run it.",
        ),
        (LateLeg::Push, None) => (
            Code::AfterMerge,
            true,
            "A push runs it and no pull request does, so a break shows only after the merge",
            "Let a pull request or the merge queue run it.",
        ),
        (LateLeg::Schedule, None) => (
            Code::ScheduleOnly,
            false,
            "A schedule runs it and no pull request does, so a break shows only later",
            EARLIER,
        ),
    };
    Diagnostic::new(code, span, message, help).note_if(!is_hole)
}
