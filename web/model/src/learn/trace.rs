//! An entry's trace, sorted by combination.

use fanout_matrix::{Combination, Config, EntryIndex, Event, Id, JobType, Plan, replay};

/// Points of the cross-product to replay; the stages say so when there are more.
pub(super) const MOST_POINTS: usize = 1_000;

pub(super) type JobTypes = Vec<Id<JobType>>;

pub(super) struct CrossedPoint {
    pub crossed: Combination,
    pub with_needs: JobTypes,
    pub mapped: JobTypes,
    /// What keywords made of it, each with the jobs that exclusion left.
    pub resolved: Vec<(Combination, JobTypes)>,
}

pub(super) struct EntryTrace<'a> {
    pub plan: &'a Plan,
    pub entry: EntryIndex,
    pub points: Vec<CrossedPoint>,
    /// Each with the place of the point that it concerns.
    pub events: Vec<(usize, Event)>,
}

impl<'a> EntryTrace<'a> {
    pub(crate) fn of(plan: &'a Plan, entry: EntryIndex) -> Self {
        let written = plan.entries[entry].starting_jobs();
        let (mut points, mut events) = (Vec::<CrossedPoint>::new(), Vec::new());
        for event in replay(
            plan,
            entry,
            0..plan.entries[entry].size.min(MOST_POINTS) as u32,
        ) {
            if let Event::Crossed(crossed) = &event {
                points.push(CrossedPoint {
                    crossed: crossed.clone(),
                    with_needs: written.to_vec(),
                    mapped: written.to_vec(),
                    resolved: Vec::new(),
                });
            }
            let Some(point) = points.last_mut() else {
                continue;
            };
            match &event {
                Event::Crossed(_) => {}
                Event::NeedAdded { jobs, .. } => {
                    (point.with_needs, point.mapped) = (jobs.clone(), jobs.clone())
                }
                Event::Mapped { jobs, .. } => point.mapped = jobs.clone(),
                Event::Resolved(combination) => point
                    .resolved
                    .push((combination.clone(), point.mapped.clone())),
                Event::Excluded { jobs, .. } => point
                    .resolved
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, left)| *left = jobs.clone()),
            }
            events.push((points.len() - 1, event));
        }
        Self {
            plan,
            entry,
            points,
            events,
        }
    }

    pub(crate) fn config(&self, combination: &'a Combination) -> Config<'a> {
        Config {
            matrix: self.plan.matrix(),
            entry: &self.plan.entries[self.entry],
            combination,
        }
    }

    /// Each combination once keywords are resolved, with its point and the jobs that exclusion left.
    pub(crate) fn resolved(
        &'a self,
    ) -> impl Iterator<Item = (&'a CrossedPoint, Config<'a>, &'a JobTypes)> {
        self.points.iter().flat_map(move |point| {
            point
                .resolved
                .iter()
                .map(move |(combination, left)| (point, self.config(combination), left))
        })
    }
}
