//! Takes one entry through the cross-product, keywords, job list, filter, exclusion and pairing.

use fanout_syntax::{Checked, Code, Diagnostic, sort_distinct};

use super::exclusion::Removal;
use super::job_text::JobText;
use super::pairing::pair;
use super::standards::{choose_stds, respelt_stds};
use super::{
    Budget, Cause, Combination, Config, Entry, Event, ExpandedEntries, Identity, Loss, Occurrence,
    Role, Rule, Trace, complete_jobs, validate,
};
use crate::index::EntryIndex;
use crate::matrix::{Id, JobType, Matrix, Tag};

/// Failed combinations after which the rest of an entry is unlikely to say anything new.
const FAILURES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExpansionTarget {
    Jobs,
    /// Stops before pairing, as CI does when it lists devcontainers.
    Images,
}

pub(crate) struct Expander<'a> {
    matrix: &'a Matrix,
    pub rules: &'a [Rule],
    rules_cost: usize,
    target: ExpansionTarget,
    pub budget: &'a mut Budget,
    /// The projects to keep; none keeps all.
    pub projects: Option<&'a [String]>,
    pub exclude_gpu_jobs: bool,
    pub trace: Trace,
    pub out: ExpandedEntries,
    text: JobText,
}

impl<'a> Expander<'a> {
    pub(crate) fn new(
        matrix: &'a Matrix,
        rules: &'a [Rule],
        target: ExpansionTarget,
        budget: &'a mut Budget,
    ) -> Self {
        let rules_cost = rules.iter().map(|rule| rule.cost).sum();
        Self {
            matrix,
            rules,
            rules_cost,
            target,
            budget,
            projects: None,
            exclude_gpu_jobs: false,
            trace: Trace::default(),
            out: ExpandedEntries::default(),
            text: JobText::default(),
        }
    }

    /// Adds all of the entry's jobs, or none of them and its errors. Says whether it is valid.
    pub(crate) fn expand(
        &mut self,
        entry: &Entry,
        index: EntryIndex,
        errors: &mut Vec<Diagnostic>,
    ) -> bool {
        let marks = (
            self.out.combinations.len(),
            self.out.occurrences.len(),
            self.out.losses.len(),
        );
        let mut found = Vec::new();
        match self.budget.combinations.spend(entry.size, entry.span()) {
            Ok(()) => self.cross(entry, index, &mut found),
            Err(error) => found.push(*error),
        }
        let is_valid = entry.is_valid && found.is_empty();
        if is_valid && !entry.lacks_a_compiler() {
            return true;
        }
        if !is_valid && self.target == ExpansionTarget::Jobs {
            entry.later_errors(self.matrix, &mut found);
        }
        sort_distinct(&mut found);
        errors.append(&mut found);
        self.out.combinations.truncate(marks.0);
        self.out.occurrences.truncate(marks.1);
        self.out.losses.truncate(marks.2);
        is_valid
    }

    fn cross(&mut self, entry: &Entry, index: EntryIndex, errors: &mut Vec<Diagnostic>) {
        let mut jobs = Vec::new();
        for ordinal in 0..entry.size as u32 {
            if let Err(error) = self.expand_point(entry, index, ordinal, &mut jobs) {
                let must_stop = error.code == Code::LimitExceeded || errors.len() >= FAILURES;
                errors.push(*error);
                if must_stop {
                    return;
                }
            }
        }
    }

    /// One point of the cross-product. `jobs` is scratch space.
    pub(crate) fn expand_point(
        &mut self,
        entry: &Entry,
        index: EntryIndex,
        ordinal: u32,
        jobs: &mut Vec<Id<JobType>>,
    ) -> Checked<()> {
        let Some(point) = Combination::at(self.matrix, entry, index, ordinal) else {
            return Ok(());
        };
        self.trace.record(|| Event::Crossed(point.clone()));
        let config = Config {
            matrix: self.matrix,
            entry,
            combination: &point,
        };
        let gpu_sms = match config.written(Tag::Sm) {
            Some(sm) if sm.value.node.as_text() == Some("gpu") => {
                Some(config.validated_gpu()?.sm.len())
            }
            _ => None,
        };
        let stds = choose_stds(config)?;
        let respelt = stds.map_or(0, |_| respelt_stds(config));

        jobs.clear();
        jobs.extend(entry.starting_jobs());
        self.pay_for_lists(config, jobs.len() + config.project().job_map.len())?;
        complete_jobs(self.matrix, point.project, jobs, &mut self.trace)?;
        if let Some(node) = entry.non_list_jobs() {
            let mut mappings = config.project().job_map.iter();
            if *jobs != entry.jobs || mappings.any(|mapping| entry.jobs.contains(&mapping.from)) {
                return Err(validate::jobs_not_a_list(node).into());
            }
        }
        let jobs = entry
            .shared_jobs
            .as_ref()
            .and_then(|shared| shared.end.as_ref())
            .unwrap_or(jobs);

        let std_places = (0..self.matrix.all_stds.values.len() as u8)
            .filter(|place| stds.is_some_and(|bits| bits >> place & 1 == 1));
        for std in std_places.map(Some).chain(stds.is_none().then_some(None)) {
            for sm in 0..gpu_sms.unwrap_or(1) {
                let combination = Combination {
                    std,
                    is_std_respelt: std.is_some_and(|place| respelt >> place & 1 == 1),
                    sm: gpu_sms.map(|_| sm as u16),
                    ..point.clone()
                };
                self.finish(entry, combination, jobs)?;
            }
        }
        Ok(())
    }

    fn pay_for_lists(&mut self, config: Config, jobs: usize) -> Checked<()> {
        let items = jobs
            + config
                .entry
                .environment
                .as_ref()
                .map_or(0, |list| list.node.items().len());
        let with_rules = self.rules_cost.saturating_mul(items / 8 + 1);
        self.budget.comparisons.spend(
            jobs.saturating_mul(jobs).saturating_add(with_rules),
            config.entry.span(),
        )
    }

    fn finish(
        &mut self,
        entry: &Entry,
        mut combination: Combination,
        jobs: &[Id<JobType>],
    ) -> Checked<()> {
        self.trace.record(|| Event::Resolved(combination.clone()));
        self.budget.jobs.spend(jobs.len().max(1), entry.span())?;
        self.pay_for_lists(
            Config {
                matrix: self.matrix,
                entry,
                combination: &combination,
            },
            jobs.len(),
        )?;
        let left = self.filter_and_exclude(entry, &mut combination, jobs);
        if combination.is_kept {
            self.emit(
                Config {
                    matrix: self.matrix,
                    entry,
                    combination: &combination,
                },
                left.as_deref().unwrap_or(jobs),
            )?;
        }
        self.out.combinations.push(combination);
        Ok(())
    }

    /// The jobs that are left, if any were taken.
    fn filter_and_exclude(
        &mut self,
        entry: &Entry,
        combination: &mut Combination,
        jobs: &[Id<JobType>],
    ) -> Option<Vec<Id<JobType>>> {
        let index = self.out.combinations.next_idx();
        let project = self.matrix.projects[combination.project].pair.key.as_text();
        if self
            .projects
            .is_some_and(|kept| !kept.iter().any(|name| Some(name.as_str()) == project))
        {
            combination.is_kept = false;
            self.out.losses.push(Loss {
                combination: index,
                cause: Cause::Filter,
                jobs: jobs.to_vec(),
            });
            return None;
        }
        let mut left: Option<Vec<_>> = None;
        for (place, rule) in self.rules.iter().enumerate() {
            let current = left.as_deref().unwrap_or(jobs);
            let removed = match rule.apply(
                Config {
                    matrix: self.matrix,
                    entry,
                    combination,
                },
                current,
            ) {
                None => continue,
                Some(Removal::Everything) => {
                    combination.is_kept = false;
                    current.to_vec()
                }
                Some(Removal::Items {
                    jobs,
                    environment_left,
                }) => {
                    combination.environment = environment_left.or(combination.environment.take());
                    jobs
                }
            };
            let remaining: Vec<_> = current
                .iter()
                .copied()
                .filter(|job| !removed.contains(job))
                .collect();
            self.trace.record(|| Event::Excluded {
                rule: place,
                removed: removed.clone(),
                jobs: remaining.clone(),
            });
            self.out.losses.push(Loss {
                combination: index,
                cause: Cause::Rule(place),
                jobs: removed,
            });
            left = Some(remaining);
            if !combination.is_kept {
                break;
            }
        }
        left
    }

    fn emit(&mut self, config: Config, jobs: &[Id<JobType>]) -> Checked<()> {
        let combination = self.out.combinations.next_idx();
        jobs.iter()
            .try_for_each(|&job| self.matrix.job_in_use(job).map(drop))?;
        if self.target == ExpansionTarget::Images {
            let toolkit = config.combination.toolkit;
            let listed = jobs.iter().map(|&job| Occurrence {
                combination,
                job,
                toolkit,
                role: Role::Standalone,
                is_described_as_producer: false,
                identity: Identity::default(),
                text_bytes: 0,
                earlier_place: None,
            });
            self.out.occurrences.extend(listed);
            return if jobs.is_empty() {
                Ok(())
            } else {
                config.check_has(Tag::Ctk).and(config.check_host())?;
                jobs.iter().try_for_each(|&job| {
                    self.matrix
                        .extensions(config.combination.project, job)
                        .map(drop)
                })
            };
        }
        config.check_device()?;
        config.check_host()?;
        if !jobs.is_empty() {
            config.check_describable()?;
        }
        let first = self.out.occurrences.next_idx();
        pair(config, jobs, |spec| {
            spec.check()?;
            let text = self.text.of(&spec);
            self.out.occurrences.push(Occurrence {
                combination,
                job: spec.job,
                toolkit: spec.toolkit,
                role: spec.role,
                is_described_as_producer: spec.is_described_as_producer,
                identity: Identity::of(text),
                text_bytes: written_length(text),
                earlier_place: None,
            });
            self.budget.text.spend(text.len(), config.entry.span())
        })?;
        if self.exclude_gpu_jobs {
            self.out.drop_gpu_jobs(self.matrix, first);
        }
        Ok(())
    }
}

/// About how long a job's text is in JSON. Escapes matter only in a long one, so only that is searched.
fn written_length(text: &str) -> u32 {
    const SHORT: usize = 512;
    let escaped = if text.len() > SHORT {
        text.bytes()
            .filter(|byte| !matches!(byte, b' '..=b'~'))
            .count()
    } else {
        0
    };
    (text.len() + 5 * escaped) as u32
}
