//! A workflow run and its jobs, as the evidence shows them.

use rustc_hash::FxHashSet;

use crate::words::quoted;

/// A text is empty when the evidence does not give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunRecord {
    pub id: u64,
    /// False when only its jobs were given, and not the run itself.
    pub is_listed: bool,
    /// `gh run view` and pages of jobs do not name the file.
    pub workflow_file: Option<String>,
    pub workflow_name: String,
    /// `OWNER/NAME`.
    pub repository: String,
    pub event: String,
    pub status: String,
    pub conclusion: String,
    pub head_sha: String,
    pub title: String,
    pub created_at: String,
    pub attempt: Option<u64>,
    /// The jobs of every attempt that was given.
    pub jobs: Vec<JobRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JobRecord {
    pub id: Option<u64>,
    pub name: String,
    /// Empty until the job has ended.
    pub conclusion: String,
    pub attempt: Option<u64>,
    pub head_sha: String,
    /// From its start to its end.
    pub seconds: Option<u64>,
    /// From its creation to its start.
    pub wait_seconds: Option<u64>,
    /// The labels in its `runs-on`, with commas between them.
    pub runner: String,
    /// The name of its first step that failed.
    pub failed_step: String,
}

impl JobRecord {
    pub fn is_red(&self) -> bool {
        !matches!(self.conclusion.as_str(), "success" | "skipped")
    }

    /// 0 for a success, 1 for a skipped job, and 2 for any other.
    pub fn badness(&self) -> u8 {
        u8::from(self.conclusion != "success") + u8::from(self.is_red())
    }

    /// A job that names no attempt counts as one of the first.
    pub fn attempt_number(&self) -> u64 {
        self.attempt.unwrap_or(1)
    }
}

impl RunRecord {
    pub fn is_completed(&self) -> bool {
        self.status == "completed"
    }

    /// The first fact on which two descriptions of one run differ.
    pub(super) fn contradiction(&self, other: &Self) -> Option<String> {
        let files = [self, other].map(|run| run.workflow_file.as_deref().unwrap_or_default());
        let facts: [(&str, &str, &str); 4] = [
            ("events", &self.event, &other.event),
            ("commits", &self.head_sha, &other.head_sha),
            ("titles", &self.title, &other.title),
            ("workflows", files[0], files[1]),
        ];
        let (fact, one, other) = facts
            .into_iter()
            .find(|(_, one, other)| !one.is_empty() && !other.is_empty() && one != other)?;
        Some(format!("two {fact}, {} and {}", quoted(one), quoted(other)))
    }

    /// Keeps the later of two descriptions. When that cannot be told, it keeps the unfinished one.
    pub(super) fn merge(&mut self, mut other: Self) {
        let other_is_later = match (self.attempt, other.attempt) {
            _ if self.is_listed != other.is_listed => other.is_listed,
            (Some(own), Some(others)) if own != others => others > own,
            (Some(_), Some(_)) => other.is_completed(),
            _ => !other.is_completed(),
        };
        if other_is_later {
            std::mem::swap(self, &mut other);
        }
        if self.jobs.len() < other.jobs.len() {
            std::mem::swap(&mut self.jobs, &mut other.jobs);
        }
        self.jobs.append(&mut other.jobs);
        self.workflow_file = self.workflow_file.take().or(other.workflow_file);
        let is_same_attempt = self.attempt.unwrap_or(1) == other.attempt.unwrap_or(1);
        if is_same_attempt
            && !other.conclusion.is_empty()
            && matches!(&*self.conclusion, "" | "success")
        {
            self.conclusion = other.conclusion;
        }
        self.attempt = self.attempt.or(other.attempt);
        for (kept, spare) in [
            (&mut self.workflow_name, other.workflow_name),
            (&mut self.repository, other.repository),
            (&mut self.head_sha, other.head_sha),
            (&mut self.title, other.title),
            (&mut self.created_at, other.created_at),
        ] {
            if kept.is_empty() {
                *kept = spare;
            }
        }
    }

    /// Keeps one copy of a job that was collected twice, and prefers the copy that has ended.
    pub(super) fn drop_repeated_jobs(&mut self) {
        let ended = self.jobs.iter().filter(|job| !job.conclusion.is_empty());
        let ended: FxHashSet<_> = ended
            .filter_map(|job| Some((job.id?, job.attempt)))
            .collect();
        let mut kept = FxHashSet::default();
        self.jobs.retain(|job| match job.id {
            None => true,
            Some(id) if job.conclusion.is_empty() && ended.contains(&(id, job.attempt)) => false,
            Some(id) => kept.insert((id, job.attempt, job.name.clone(), job.conclusion.clone())),
        });
    }
}
