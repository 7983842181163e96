use fanout_matrix::{
    Arch, Certainty, Generation, Job, JobListing, Role, SAMPLE_DATE, Summary, Tag, Targets,
    diagnose,
};
use fanout_syntax::{VERSION, Verdict};

use super::{DiagnosticReport, diagnostic_reports};
use crate::source_lookup::Location;

fanout_syntax::reports! {
    /// The GPU architectures that a job builds.
    pub struct TargetsReport {
        pub certainty: Certainty,
        pub machine_code: Vec<String>,
        pub ptx: Vec<String>,
        /// Whether the job's GPU can run them. Null for a CPU job, and where it cannot be told.
        pub runs: Option<bool>,
    }

    pub struct JobReport {
        /// CI's id.
        pub id: String,
        pub group: String,
        pub role: Role,
        /// For a consumer, the id of its producer.
        pub producer: Option<String>,
        pub name: String,
        /// The key under `projects`.
        pub project: String,
        /// The key under `jobs`.
        pub job: String,
        pub cuda: String,
        /// The host compiler as images name it, such as `llvm21`.
        pub host: String,
        /// The host compiler as an entry names it, such as `clang21`.
        pub cxx: String,
        pub cudacxx: String,
        pub std: Option<String>,
        /// Without `std`, the standard that the job's script usually builds, if that is known.
        pub usual_std: Option<String>,
        pub sm: Option<String>,
        /// The key under `gpus`; null for a job on a CPU runner.
        pub gpu: Option<String>,
        pub runner: String,
        pub image: String,
        /// JSON text, as in `workflow.json`.
        pub environment: String,
        pub command: String,
        pub targets: TargetsReport,
        /// The entries that give it, the one whose origin CI keeps first.
        pub entries: Vec<Location>,
    }

    pub struct PlanReport {
        pub version: u32,
        /// If false, `verdict` says why, and `jobs` holds only those of the sound entries.
        pub accepted: bool,
        pub verdict: Verdict,
        /// The workflows that run, after the override has had its say.
        pub workflows: Vec<String>,
        /// True while `override` has entries.
        pub blocks_merge: bool,
        pub generation: Generation,
        /// The date of the built-in sample, if its definitions were used.
        pub sample_date: Option<String>,
        pub gpu_jobs: usize,
        /// In CI's order: by group, standalone jobs first, then each producer with its consumers.
        pub jobs: Vec<JobReport>,
        /// How many jobs the request's `filter` left out of `jobs` and `gpu_jobs`.
        pub filtered_out: usize,
        /// Why the request's `filter` makes no sense, in which case it leaves out every job.
        pub filter_error: Option<String>,
        pub diagnostics: Vec<DiagnosticReport>,
    }
}

impl JobReport {
    pub(crate) fn new(job: Job) -> Self {
        let targets = Targets::of(&job);
        let names = |list: &[Arch]| list.iter().map(Arch::to_string).collect();
        Self {
            id: job.id(),
            group: job.group().name.clone(),
            role: job.role,
            producer: job.producer().map(|producer| producer.id()),
            name: job.name(),
            project: job.project().key.to_string(),
            job: job.job_type().key.to_string(),
            cuda: job.cuda().into(),
            host: job.host_tag(),
            cxx: job.matrix.host_key(job.combination.host),
            cudacxx: job.text(Tag::Cudacxx).unwrap_or_default().into(),
            std: job.text(Tag::Std).map(Into::into),
            usual_std: job.usual_std().map(Into::into),
            sm: job.text(Tag::Sm).map(Into::into),
            gpu: job.runs_on().map(|gpu| gpu.key.to_string()),
            runner: job.runner(),
            image: job.image(),
            environment: job.environment().into(),
            command: job.command(),
            targets: TargetsReport {
                certainty: targets.certainty,
                machine_code: names(&targets.machine_code),
                ptx: names(&targets.ptx),
                runs: targets.runs,
            },
            entries: job
                .entries()
                .map(|entry| Location::new(&job.plan.workspace, entry.span()))
                .collect(),
        }
    }
}

/// A plan's jobs written out, with the diagnostics that bear on it.
pub fn plan_report(listing: &JobListing) -> PlanReport {
    let plan = listing.plan;
    let summary = Summary::of(plan);
    PlanReport {
        version: VERSION,
        accepted: plan.is_accepted(),
        verdict: plan.verdict(),
        workflows: plan.workflows.iter().map(|name| name.to_string()).collect(),
        blocks_merge: summary.blocks_merge,
        generation: plan.matrix().generation,
        sample_date: plan.workspace.uses_sample().then(|| SAMPLE_DATE.into()),
        gpu_jobs: listing.gpu_jobs(),
        jobs: listing.jobs().map(JobReport::new).collect(),
        filtered_out: plan.job_count() - listing.indices.len(),
        filter_error: None,
        diagnostics: diagnostic_reports(&plan.workspace, &diagnose(plan)),
    }
}
