//! Sums of runner time, and their wording. Whatever holds an estimate says so.

use fanout_gates::JobRecord;
use std::cmp::Reverse;

use fanout_syntax::{Order, counted, grouped, thousands};

fanout_syntax::reports! {
    #[derive(Copy)]
    pub struct JobTime {
        pub seconds: u64,
        /// The job was not measured, and this is the median of similar jobs that were.
        pub is_estimate: bool,
    }
}

impl JobTime {
    /// GitHub gives a skipped job a start and an end too.
    pub fn of(job: &JobRecord) -> Option<Self> {
        let seconds = job.seconds.filter(|_| job.conclusion != "skipped");
        seconds.map(Self::measured)
    }

    pub fn measured(seconds: u64) -> Self {
        Self {
            seconds,
            is_estimate: false,
        }
    }

    /// "12 min", or "~12 min" for an estimate.
    pub fn label(self) -> String {
        format!(
            "{}{}",
            if self.is_estimate { "~" } else { "" },
            duration(self.seconds)
        )
    }
}

fanout_syntax::reports! {
    /// The time of some jobs, in seconds.
    #[derive(Copy, Default)]
    pub struct TimeTotal {
        pub jobs: usize,
        /// Of the jobs that were measured.
        pub seconds: u64,
        /// The part of `seconds` that is spent on GPU runners.
        pub gpu_seconds: u64,
        pub estimated_jobs: usize,
        pub estimated_seconds: u64,
        /// The part of `estimated_seconds` that is spent on GPU runners.
        pub estimated_gpu_seconds: u64,
        /// Jobs with no measured job near them, whose time is in no sum.
        pub unknown_jobs: usize,
    }

    /// In a list of these, the longest time comes first.
    pub struct NamedTotal {
        pub name: String,
        pub total: TimeTotal,
    }

    /// What a change to the matrix does to a workflow's time.
    pub struct TimeChange {
        /// Such as "28 jobs and 9.4 hours fewer".
        pub summary: String,
        pub before: TimeTotal,
        pub after: TimeTotal,
    }
}

/// A job's time: "45 s", "12 min" or "1 h 05 min".
pub(super) fn duration(seconds: u64) -> String {
    match (seconds, (seconds + 30) / 60) {
        (0..60, _) => format!("{seconds} s"),
        (_, minutes @ 0..60) => format!("{minutes} min"),
        (_, minutes) => format!("{} h {:02} min", minutes / 60, minutes % 60),
    }
}

/// A sum of times: "9.4 hours", or "12 minutes" below an hour.
pub(super) fn hours(seconds: u64) -> String {
    let tenths = ((seconds + 180) / 360) as usize;
    match seconds {
        0..60 => counted(seconds as usize, "second"),
        60..3570 => counted((seconds as usize + 30) / 60, "minute"),
        _ => format!("{}.{} hours", thousands(tenths / 10), tenths % 10),
    }
}

impl TimeTotal {
    pub(crate) fn add(&mut self, time: Option<JobTime>, is_on_gpu: bool) {
        self.jobs += 1;
        let (all, on_gpu) = match time {
            None => return self.unknown_jobs += 1,
            Some(time) if time.is_estimate => {
                self.estimated_jobs += 1;
                (&mut self.estimated_seconds, &mut self.estimated_gpu_seconds)
            }
            Some(_) => (&mut self.seconds, &mut self.gpu_seconds),
        };
        let seconds = time.map_or(0, |time| time.seconds);
        *all += seconds;
        *on_gpu += if is_on_gpu { seconds } else { 0 };
    }

    /// The measured and the estimated time together.
    pub fn all_seconds(&self) -> u64 {
        self.seconds + self.estimated_seconds
    }

    /// That time as one figure: "9.4 hours", or "about 9.4 hours" if a part is estimated.
    pub fn figure(&self) -> String {
        let about = if self.estimated_jobs > 0 {
            "about "
        } else {
            ""
        };
        format!("{about}{}", hours(self.all_seconds()))
    }

    fn has_measured(&self) -> bool {
        self.jobs > self.estimated_jobs + self.unknown_jobs
    }

    /// For a heading or a margin: "9.4 hours + ~1.2 hours + 3 unknown".
    pub fn short_label(&self) -> String {
        let parts = [
            self.has_measured().then(|| hours(self.seconds)),
            (self.estimated_jobs > 0).then(|| format!("~{}", hours(self.estimated_seconds))),
            (self.unknown_jobs > 0).then(|| format!("{} unknown", thousands(self.unknown_jobs))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" + ")
    }

    /// For a margin or a cell of a grid: "9.4 h + ~12 min + ?".
    pub fn shortest_label(&self) -> String {
        let time = |seconds: u64| match (seconds + 180) / 360 {
            0..10 => duration(seconds),
            tenths @ 10..100 => format!("{}.{} h", tenths / 10, tenths % 10),
            _ => format!("{} h", (seconds + 1800) / 3600),
        };
        let parts = [
            self.has_measured().then(|| time(self.seconds)),
            (self.estimated_jobs > 0).then(|| format!("~{}", time(self.estimated_seconds))),
            (self.unknown_jobs > 0).then(|| "?".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" + ")
    }

    /// In whole words, with the GPU time, the estimates and the unknown jobs apart.
    pub fn label(&self) -> String {
        let with_gpu = |all: u64, on_gpu: u64| match on_gpu {
            0 => hours(all),
            _ if on_gpu == all => format!("{} on GPUs", hours(all)),
            _ => format!("{} ({} on GPUs)", hours(all), hours(on_gpu)),
        };
        let parts = [
            (self.has_measured() || self.jobs == 0)
                .then(|| with_gpu(self.seconds, self.gpu_seconds)),
            (self.estimated_jobs > 0).then(|| {
                let time = with_gpu(self.estimated_seconds, self.estimated_gpu_seconds);
                format!(
                    "an estimated {time} for {}",
                    counted(self.estimated_jobs, "job")
                )
            }),
            (self.unknown_jobs > 0)
                .then(|| format!("{} of unknown time", counted(self.unknown_jobs, "job"))),
        ];
        parts
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", plus ")
    }
}

/// Sums jobs, each given as its time and whether it runs on a GPU.
impl FromIterator<(Option<JobTime>, bool)> for TimeTotal {
    fn from_iter<I: IntoIterator<Item = (Option<JobTime>, bool)>>(jobs: I) -> Self {
        let mut total = Self::default();
        jobs.into_iter()
            .for_each(|(time, is_on_gpu)| total.add(time, is_on_gpu));
        total
    }
}

/// Sums jobs by a key. Each is given as its key, its time and whether it runs on a GPU. The longest total comes first.
pub(crate) fn totals_by<K: Ord>(
    jobs: impl IntoIterator<Item = (K, Option<JobTime>, bool)>,
    name: impl Fn(K) -> String,
) -> Vec<NamedTotal> {
    let named = |(key, jobs): (K, Vec<_>)| NamedTotal {
        name: name(key),
        total: TimeTotal::from_iter(jobs),
    };
    let by_key = grouped((jobs.into_iter()).map(|(key, time, is_on_gpu)| (key, (time, is_on_gpu))));
    let mut totals: Vec<_> = by_key.into_iter().map(named).collect();
    totals.order_by_key(|named| Reverse(named.total.all_seconds()));
    totals
}

impl TimeChange {
    /// Its one figure of time is the difference between the two totals, estimates included.
    pub fn between(before: TimeTotal, after: TimeTotal) -> Self {
        let change = |of: fn(&TimeTotal) -> u64, write: &dyn Fn(u64) -> String| {
            let (before, after) = (of(&before), of(&after));
            let direction = if after < before { "fewer" } else { "more" };
            (before != after).then(|| (write(before.abs_diff(after)), direction))
        };
        let jobs = |count: u64| counted(count as usize, "job");
        let time = |seconds| match before.estimated_seconds == after.estimated_seconds {
            true => hours(seconds),
            false => format!("about {}", hours(seconds)),
        };
        let mut summary = match (
            change(|total| total.jobs as u64, &jobs),
            change(TimeTotal::all_seconds, &time),
        ) {
            (Some((jobs, way)), Some((time, same))) if way == same => {
                format!("{jobs} and {time} {way}")
            }
            (Some((jobs, way)), Some((time, other))) => format!("{jobs} {way} and {time} {other}"),
            (Some((only, way)), None) | (None, Some((only, way))) => format!("{only} {way}"),
            (None, None) => "As many jobs, and as much time".to_owned(),
        };
        if let Some((time, way)) = change(
            |total| total.gpu_seconds + total.estimated_gpu_seconds,
            &hours,
        ) {
            summary += &format!(" ({time} {way} on GPUs)");
        }
        if let Some((jobs, way)) = change(|total| total.unknown_jobs as u64, &jobs) {
            summary += &format!("; {jobs} {way} of unknown time");
        }
        Self {
            summary,
            before,
            after,
        }
    }
}
