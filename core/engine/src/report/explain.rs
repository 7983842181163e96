use fanout_matrix::{Dropped, Explanation, Inquiry, Job, Outcome, Plan, Step, StepKind};
use fanout_syntax::{VERSION, Verdict};

use super::{DiagnosticReport, JobReport, Location, Remark, diagnostic_reports};

/// Jobs that one report explains in full.
const MOST_EXPLAINED: usize = 20;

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
        /// The first 20 of the jobs concerned.
        pub jobs: Vec<JobExplanation>,
        /// The ids of the others.
        pub more_jobs: Vec<String>,
        pub dropped: Vec<DroppedReport>,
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
            combination,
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
    ExplainReport {
        version: VERSION,
        accepted: plan.is_accepted(),
        verdict: plan.verdict(),
        answer: inquiry.answer.as_ref().map(|answer| AnswerReport {
            outcome: answer.outcome,
            message: answer.sentence.clone(),
            reasons: answer
                .reasons
                .iter()
                .map(|(message, span)| Remark::new(&plan.workspace, message, *span))
                .collect(),
        }),
        jobs: jobs()
            .take(MOST_EXPLAINED)
            .map(JobExplanation::new)
            .collect(),
        more_jobs: jobs().skip(MOST_EXPLAINED).map(|job| job.id()).collect(),
        dropped: inquiry
            .losses
            .iter()
            .map(|&place| DroppedReport::new(plan, place))
            .collect(),
        diagnostics: diagnostic_reports(&plan.workspace, &plan.errors),
    }
}
