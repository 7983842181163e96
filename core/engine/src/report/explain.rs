use fanout_matrix::{
    Answer, Dropped, Explanation, Inquiry, Job, Outcome, Plan, Step, StepKind, diagnose,
};
use fanout_syntax::{VERSION, Verdict};

use super::check::sample_date;
use super::{DiagnosticReport, JobReport, Remark, diagnostic_reports};
use crate::source_lookup::Location;
use crate::spare_entries::SpareEntries;

/// Jobs that one report explains in full.
const MOST_EXPLAINED: usize = 20;
/// Dropped combinations that one report lists, and the characters that describe each.
const MOST_DROPPED: usize = 1_000;
const LONGEST_COMBINATION: usize = 500;

fanout_syntax::reports! {
    pub struct StepReport {
        pub kind: StepKind,
        pub message: String,
        /// The place that decided it.
        pub location: Location,
    }

    pub struct JobExplanation {
        pub job: JobReport,
        pub steps: Vec<StepReport>,
        /// Its SM targets, where they come from, and whether its GPU runs them, in sentences.
        pub targets: String,
        /// Where to run `reproduce`.
        pub reproduce_in: String,
        pub reproduce: String,
        /// For a consumer, the command of its producer, which must run first.
        pub reproduce_producer: Option<String>,
        /// Where to run `reproduce_producer`.
        pub reproduce_producer_in: Option<String>,
        /// The smallest entry that runs this job, in flow style and without its dash.
        pub override_entry: String,
    }

    pub struct DroppedReport {
        pub entry: Location,
        pub combination: String,
        /// The keys of the jobs that it lost.
        pub jobs: Vec<String>,
        pub reason: String,
        /// Null if a project filter dropped it.
        pub rule: Option<Location>,
    }

    pub struct AnswerReport {
        pub outcome: Outcome,
        pub message: String,
        pub reasons: Vec<Remark>,
    }

    pub struct ExplainReport {
        pub version: u32,
        pub accepted: bool,
        pub verdict: Verdict,
        /// Null unless a question was asked.
        pub answer: Option<AnswerReport>,
        /// `answer`, then one for each further workflow that the question names.
        pub answers: Vec<AnswerReport>,
        /// What could make the explanation mislead, if anything.
        pub caution: Option<String>,
        /// For a line: the text of its entry.
        pub entry: Option<Remark>,
        /// For a line: what deleting its entry would lose, in a sentence.
        pub covers: Option<String>,
        /// The entries that alone cover nothing. Null unless they were asked for.
        pub spare_entries: Option<SpareEntries>,
        /// The date of the built-in sample, if its definitions were used. Otherwise null.
        pub sample_date: Option<String>,
        /// The first 20 of the jobs concerned.
        pub jobs: Vec<JobExplanation>,
        /// The ids of the others.
        pub more_jobs: Vec<String>,
        /// The first 1,000 of the combinations that lost a job.
        pub dropped: Vec<DroppedReport>,
        /// How many others did.
        pub more_dropped: usize,
        /// The plan's errors.
        pub diagnostics: Vec<DiagnosticReport>,
    }
}

impl JobExplanation {
    fn new(job: Job) -> Self {
        let Explanation {
            steps,
            targets,
            reproduction,
            producer_reproduction,
            override_entry,
            ..
        } = Explanation::of(job);
        let step = |step: Step| StepReport {
            kind: step.kind,
            location: Location::new(&job.plan.workspace, step.span),
            message: step.text,
        };
        Self {
            job: JobReport::new(job),
            steps: steps.into_iter().map(step).collect(),
            targets: (targets.lists().into_iter())
                .chain([targets.basis(&job)])
                .chain(targets.verdict(&job))
                .collect::<Vec<_>>()
                .join(" "),
            reproduce_in: reproduction.place,
            reproduce: reproduction.command,
            reproduce_producer: producer_reproduction
                .as_ref()
                .map(|first| first.command.clone()),
            reproduce_producer_in: producer_reproduction.map(|first| first.place),
            override_entry,
        }
    }
}

impl DroppedReport {
    fn new(plan: &Plan, place: usize) -> Self {
        let loss = &plan.losses[place];
        let Dropped {
            entry,
            combination,
            reason,
            rule,
            ..
        } = Dropped::new(plan, loss);
        Self {
            entry: Location::new(&plan.workspace, plan.entries[entry].span()),
            combination: combination.chars().take(LONGEST_COMBINATION).collect(),
            jobs: loss
                .jobs
                .iter()
                .map(|&job| plan.matrix().jobs[job].key.to_string())
                .collect(),
            reason,
            rule: rule.map(|rule| Location::new(&plan.workspace, rule)),
        }
    }
}

/// The answer to an inquiry, with its first jobs explained in full.
pub fn explain_report(inquiry: &Inquiry) -> ExplainReport {
    let plan = &inquiry.plan;
    let jobs = || inquiry.jobs.iter().map(|&index| plan.job(index));
    let answer = |answer: &Answer| AnswerReport {
        outcome: answer.outcome,
        message: answer.sentence.clone(),
        reasons: (answer.reasons.iter())
            .map(|(message, span)| Remark::new(&plan.workspace, message, *span))
            .collect(),
    };
    // The plan's own errors have fixes that have not been held to their surroundings.
    let mut errors = if plan.is_accepted() {
        Vec::new()
    } else {
        diagnose(plan)
    };
    errors.retain(|found| found.is_error());
    ExplainReport {
        version: VERSION,
        accepted: plan.is_accepted(),
        verdict: plan.verdict(),
        answer: inquiry.answers.first().map(answer),
        answers: inquiry.answers.iter().map(answer).collect(),
        caution: inquiry.caution.map(Into::into),
        entry: (inquiry.entry.map(|entry| plan.entries[entry].span()))
            .map(|span| Remark::new(&plan.workspace, &plan.workspace.one_line(span), span)),
        covers: inquiry.entry.and_then(|entry| plan.about_covering(entry)),
        spare_entries: None,
        sample_date: sample_date(&plan.workspace),
        jobs: jobs()
            .take(MOST_EXPLAINED)
            .map(JobExplanation::new)
            .collect(),
        more_jobs: jobs().skip(MOST_EXPLAINED).map(|job| job.id()).collect(),
        dropped: inquiry
            .losses
            .iter()
            .take(MOST_DROPPED)
            .map(|&place| DroppedReport::new(plan, place))
            .collect(),
        more_dropped: inquiry.losses.len().saturating_sub(MOST_DROPPED),
        diagnostics: diagnostic_reports(&plan.workspace, &errors),
    }
}
