//! The one verdict, drawn from a list of all that decides it. Green is earned: a list with nothing
//! in it is unknown.

use fanout_matrix::Plan;
use fanout_syntax::{Verdict, listed};

/// What Fanout made of one thing that decides CI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It was read and CI takes it, or it is absent by right.
    Accepted,
    Rejected,
    /// It is unread, unreadable, past a limit, or logic that Fanout only models; and the answer rests on it.
    Unknown,
    /// The same, but the change leaves it alone.
    NotJudged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Item {
    subject: String,
    standing: Standing,
    /// A sentence or two with the cure, unless a diagnostic says it.
    reason: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    items: Vec<Item>,
}

impl Judgement {
    /// Judges one workflow's run, which the faults of other workflows do not stop.
    pub fn of_plan(plan: &Plan) -> Self {
        let mut judgement = Self::default();
        judgement.add_read("this", plan.verdict());
        if !(plan.workspace.checkout.as_ref()).is_some_and(|checkout| checkout.has_scripts()) {
            judgement.add_unjudged("the jobs' scripts", false, None);
        }
        judgement
    }

    /// `subject` is a noun phrase, such as "the matrix". An accepted item with an empty one is not named.
    pub(crate) fn add(&mut self, subject: &str, standing: Standing, reason: Option<String>) {
        self.items.push(Item {
            subject: subject.into(),
            standing,
            reason,
        });
    }

    /// Adds a document that was read, whose diagnostics give the reasons.
    pub(crate) fn add_read(&mut self, subject: &str, verdict: Verdict) {
        let standing = match verdict {
            Verdict::Accepted => Standing::Accepted,
            Verdict::Rejected => Standing::Rejected,
            Verdict::Unknown => Standing::Unknown,
        };
        self.add(subject, standing, None);
    }

    /// Adds something that Fanout did not judge, which makes the verdict unknown if the change touches it.
    pub(crate) fn add_unjudged(&mut self, subject: &str, is_touched: bool, reason: Option<String>) {
        let standing = match is_touched {
            true => Standing::Unknown,
            false => Standing::NotJudged,
        };
        self.add(subject, standing, reason);
    }

    pub fn verdict(&self) -> Verdict {
        let has = |standing| self.having(standing).next().is_some();
        if has(Standing::Rejected) {
            Verdict::Rejected
        } else if has(Standing::Accepted) && !has(Standing::Unknown) {
            Verdict::Accepted
        } else {
            Verdict::Unknown
        }
    }

    /// The verdict and what it is on, such as "CI would reject `ci.yml`.".
    pub fn sentence(&self) -> String {
        let verdict = self.verdict();
        let subjects = self.subjects(match verdict {
            Verdict::Accepted => Standing::Accepted,
            Verdict::Rejected => Standing::Rejected,
            Verdict::Unknown => Standing::Unknown,
        });
        match (verdict, subjects.is_empty()) {
            (Verdict::Accepted, true) => {
                "There is no matrix and no GitHub workflow here, so CI runs nothing.".into()
            }
            (_, true) => {
                "Fanout read no matrix and no GitHub workflow, so it cannot say what CI would do."
                    .into()
            }
            _ => format!("{}.", verdict.on(&listed(subjects, "and"))),
        }
    }

    /// The verdict and its first reason, for someone who is looking at one workflow with no error.
    pub fn rejection_elsewhere(&self) -> Option<(String, Option<&str>)> {
        let subjects = listed(self.subjects(Standing::Rejected), "and");
        (self.verdict() == Verdict::Rejected).then(|| {
            let verdict = Verdict::Rejected.on(&subjects);
            let reason = (self.having(Standing::Rejected)).find_map(|item| item.reason.as_deref());
            (format!("This workflow has no error, but {verdict}"), reason)
        })
    }

    /// What the verdict leaves out, in a few words each.
    pub fn not_judged(&self) -> Vec<String> {
        let mut subjects = self.subjects(Standing::NotJudged);
        if self.verdict() == Verdict::Rejected {
            subjects.extend(self.subjects(Standing::Unknown));
        }
        subjects
    }

    /// "Not judged: the commit message.", if anything is not.
    pub fn caveat(&self) -> Option<String> {
        let subjects = self.not_judged();
        (!subjects.is_empty()).then(|| format!("Not judged: {}.", listed(subjects, "and")))
    }

    /// Why the verdict is not "accepted", where no diagnostic says so.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let items = (self.having(Standing::Rejected)).chain(self.having(Standing::Unknown));
        items.filter_map(|item| item.reason.as_deref())
    }

    /// What is lost with each thing that stands unjudged.
    pub fn losses(&self) -> impl Iterator<Item = &str> {
        (self.having(Standing::NotJudged)).filter_map(|item| item.reason.as_deref())
    }

    fn having(&self, standing: Standing) -> impl Iterator<Item = &Item> {
        (self.items.iter()).filter(move |item| item.standing == standing)
    }

    fn subjects(&self, standing: Standing) -> Vec<String> {
        let mut subjects = Vec::new();
        for item in self.having(standing) {
            if !item.subject.is_empty() && !subjects.contains(&item.subject) {
                subjects.push(item.subject.clone());
            }
        }
        subjects
    }
}
