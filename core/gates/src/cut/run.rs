//! A workflow run, and whether it says anything about a commit.

use crate::words::quoted;

#[derive(Debug)]
pub(crate) struct Run {
    pub id: u64,
    /// The workflow's file; none for `gh run view`.
    pub workflow: Option<String>,
    pub event: String,
    pub status: String,
    pub head_sha: String,
    pub title: String,
    pub created_at: String,
    pub attempt: Option<u64>,
    pub jobs: Vec<Job>,
}

#[derive(Debug)]
pub(crate) struct Job {
    pub id: Option<u64>,
    pub name: String,
    /// Empty when there is none.
    pub conclusion: String,
    pub attempt: Option<u64>,
}

impl Run {
    pub(crate) fn is_completed(&self) -> bool {
        self.status == "completed"
    }

    /// Why the run does not count for the candidate.
    pub(crate) fn objection(&self, sha: &str) -> Option<String> {
        Some(match self.event.as_str() {
            "push" | "schedule" if self.head_sha == sha => return None,
            "workflow_dispatch" if has_word(&self.title, sha) => return None,
            "push" | "schedule" => {
                format!(
                    "A {} run of another commit, {}.",
                    self.event,
                    quoted(&self.head_sha)
                )
            }
            "workflow_dispatch" => format!(
                "A dispatch whose title, {}, does not have the whole SHA as a word.",
                quoted(&self.title)
            ),
            "pull_request" => {
                "A pull request run builds the merge commit, not the candidate.".to_owned()
            }
            event => format!(
                "Only a push, a schedule or a dispatch counts, not {}.",
                quoted(event)
            ),
        })
    }

    /// Drops jobs that were all collected before the run's latest attempt, which may have failed.
    pub(crate) fn drop_stale_jobs(&mut self) {
        if self
            .jobs
            .iter()
            .all(|job| job.attempt.is_some() && job.attempt < self.attempt)
        {
            self.jobs.clear();
        }
    }

    /// What the evidence lacks of this run.
    pub(crate) fn gap(&self) -> Option<String> {
        (self.is_completed() && self.jobs.is_empty()).then(|| {
            format!("Run {} counts, but the evidence has no job of its latest attempt. Collect its jobs.", self.id)
        })
    }

    /// The steps that it takes, at worst, to look for one leg in the run.
    pub(crate) fn cost(&self) -> u64 {
        const FIXED: u64 = 32;
        FIXED
            + self
                .jobs
                .iter()
                .map(|job| FIXED + job.name.len() as u64)
                .sum::<u64>()
    }

    /// The latest attempt of a job. Of several with that name, the worst counts.
    pub(crate) fn job(&self, name: &str) -> Option<&Job> {
        let fitting = self
            .jobs
            .iter()
            .filter(|job| job.name == name || job.stands_for(name));
        fitting.max_by_key(|job| (job.attempt.unwrap_or(1), job.name == name, job.badness()))
    }
}

impl Job {
    pub(crate) fn is_red(&self) -> bool {
        !matches!(self.conclusion.as_str(), "success" | "skipped")
    }

    fn badness(&self) -> u8 {
        u8::from(self.conclusion != "success") + u8::from(self.is_red())
    }

    /// GitHub lists a skipped matrix job once, with its expressions left in the name.
    fn stands_for(&self, name: &str) -> bool {
        self.conclusion == "skipped" && fits_template(&self.name, name).is_some()
    }
}

fn fits_template(template: &str, name: &str) -> Option<()> {
    let (head, mut template) = template.split_once("${{")?;
    let mut rest = name.strip_prefix(head)?;
    loop {
        let after = template.split_once("}}")?.1;
        let Some((literal, more)) = after.split_once("${{") else {
            return rest.ends_with(after).then_some(());
        };
        (rest, template) = (rest.split_once(literal)?.1, more);
    }
}

/// Punctuation may stand around the word, but nothing that makes it another revision or a part of
/// a branch's name: `~1`, `^`, `..main`, `-fix`, `try/`.
fn has_word(title: &str, sha: &str) -> bool {
    let words = title.split(|c: char| c.is_whitespace() || "()[]<>\"'`,;=“”‘’".contains(c));
    words
        .filter_map(|word| {
            word.trim_end_matches(['.', ':', '!', '?'])
                .strip_suffix(sha)
        })
        .any(|before| before.is_empty() || before.ends_with([':', '@', '#']))
}

/// Whether two sightings of one id cannot be of the same run.
pub(super) fn contradict(one: &Run, other: &Run) -> bool {
    let differ = |one: &str, other: &str| !one.is_empty() && !other.is_empty() && one != other;
    let file = |run: &Run| run.workflow.clone().unwrap_or_default();
    differ(&one.event, &other.event)
        || differ(&one.head_sha, &other.head_sha)
        || differ(&file(one), &file(other))
}

/// Keeps the later of two sightings of a run. When that cannot be told, the run is not complete.
pub(super) fn merge(known: &mut Run, mut seen: Run) {
    let later = match (known.attempt, seen.attempt) {
        (Some(before), Some(now)) if before != now => now > before,
        (Some(_), Some(_)) => seen.is_completed(),
        _ => !seen.is_completed(),
    };
    if later {
        std::mem::swap(known, &mut seen);
    }
    known.workflow = known.workflow.take().or(seen.workflow);
    known.attempt = known.attempt.or(seen.attempt);
    for (kept, other) in [
        (&mut known.head_sha, seen.head_sha),
        (&mut known.title, seen.title),
        (&mut known.created_at, seen.created_at),
    ] {
        if kept.is_empty() {
            *kept = other;
        }
    }
}
