//! What to do about a failed job: run it on one's own machine, or bisect it in CI.

use fanout_matrix::{Job, PresetOptions, Reproduction, Tag};
use fanout_syntax::shell_quote;

use super::overlay::RunOverlay;

fanout_syntax::reports! {
    pub struct FailureReport {
        /// CI's id in the plan.
        pub id: String,
        /// `GROUP / NAME`.
        pub name: String,
        pub reason: String,
        /// The ids of the consumers that it kept from running.
        pub blocks: Vec<String>,
        /// Where to run `reproduction`, in a sentence.
        pub reproduction_place: String,
        /// For a consumer, the command to run first.
        pub producer_reproduction: Option<String>,
        pub reproduction: String,
        /// None on Windows, and for a job that no CMake preset is known to build.
        pub bisect: Option<BisectInputs>,
    }

    /// The inputs of CCCL's `git-bisect.yml`. The targets to build and test are left to the user.
    pub struct BisectInputs {
        pub runner: String,
        pub launch_args: String,
        pub preset: String,
        /// What the job sets beyond the preset.
        pub cmake_options: String,
        /// The commit of the run, if the evidence names it.
        pub bad_ref: Option<String>,
        /// The words of the job's `args` that no input carries, so the bisect builds without them.
        pub not_carried: Vec<String>,
        /// The `gh` command that starts it.
        pub command: String,
    }
}

impl RunOverlay {
    pub fn failures(&self) -> Vec<FailureReport> {
        self.failed_jobs().map(|job| self.failure(job)).collect()
    }

    pub fn failure(&self, job: Job) -> FailureReport {
        let Reproduction { place, command } = Reproduction::of(&job);
        let blocked = job
            .consumers()
            .filter(|consumer| self.result(consumer.index).blocked_by.is_some());
        FailureReport {
            id: job.id(),
            name: format!("{} / {}", job.group().name, job.name()),
            reason: self.reason(job.index),
            blocks: blocked.map(|consumer| consumer.id()).collect(),
            reproduction_place: place,
            producer_reproduction: job
                .producer()
                .map(|producer| Reproduction::of(&producer).command),
            reproduction: command,
            bisect: BisectInputs::of(&job, self.run.head_sha()),
        }
    }
}

impl BisectInputs {
    /// What the user must know before running `command`.
    pub fn advice(&self) -> String {
        let advice = "To bisect it, add the `build_targets` or `ctest_targets` that fail.";
        match &self.not_carried[..] {
            [] => advice.to_owned(),
            args => format!("{advice} The bisect builds without `{}`.", args.join(" ")),
        }
    }

    fn of(job: &Job, commit: Option<&str>) -> Option<Self> {
        let (preset, std) = preset(job).filter(|_| !job.is_windows())?;
        let PresetOptions {
            cmake_options: of_script,
            not_carried,
        } = PresetOptions::of(job);
        let options = [
            std.map(|std| format!("-DCMAKE_CXX_STANDARD={std} -DCMAKE_CUDA_STANDARD={std}")),
            job.text(Tag::Sm)
                .map(|sm| format!("-DCMAKE_CUDA_ARCHITECTURES={sm}")),
            (!job.uses_nvcc()).then(|| "-DCMAKE_CUDA_COMPILER=clang++".to_owned()),
            (!of_script.is_empty()).then(|| of_script.join(" ")),
            job.text(Tag::CmakeOptions).map(str::to_owned),
        ];
        let cmake_options = options.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let (runner, launch_args) = (job.runner(), launch_args(job));
        let inputs = [
            ("runner", &*runner),
            ("launch_args", &*launch_args),
            ("preset", &*preset),
            ("cmake_options", &*cmake_options),
            ("bad_ref", commit.unwrap_or_default()),
        ];
        let mut command = "gh workflow run git-bisect.yml".to_owned();
        for (name, value) in inputs.into_iter().filter(|input| !input.1.is_empty()) {
            command += &format!(" -f {}", shell_quote(&format!("{name}={value}")));
        }
        let bad_ref = commit.map(str::to_owned);
        Some(Self {
            runner,
            launch_args,
            preset,
            cmake_options,
            bad_ref,
            not_carried,
            command,
        })
    }
}

/// The workflow asks for the GPU by itself, and splits these at blanks, so no word is quoted.
fn launch_args(job: &Job) -> String {
    let mut args = format!("--cuda {} --host {}", job.cuda(), job.host_tag());
    if job.extensions().cuda {
        args += " --cuda-ext";
    }
    let environment = job
        .value(Tag::Environment)
        .and_then(|list| list.node.as_list());
    for variable in environment.unwrap_or_default() {
        args += &format!(" --env {}", variable.value.to_text());
    }
    args
}

/// The preset that the job's script configures, and the job's standard if that preset does not set it.
fn preset<'a>(job: &Job<'a>) -> Option<(String, Option<&'a str>)> {
    let command = job.command();
    let words: Vec<&str> = command
        .split_whitespace()
        .map(|word| word.trim_matches(['"', '\'']))
        .collect();
    if let Some(pair) = words.windows(2).find(|pair| pair[0] == "--preset") {
        return Some((pair[1].to_owned(), None));
    }
    let (project, job_type) = (&*job.project().key, &*job.job_type().key);
    let std = job.carried(Tag::Std).map(|std| &*std.text);
    let family = match (project, job_type.split_once('_').unwrap_or((job_type, ""))) {
        ("cub", ("build" | "test", part @ ("nolid" | "lid0" | "lid1" | "lid2"))) => {
            format!("cub-{part}")
        }
        ("libcudacxx", ("nvrtc", _)) => "libcudacxx-nvrtc".to_owned(),
        ("cub" | "thrust" | "libcudacxx" | "cudax", ("build" | "test", _)) => project.to_owned(),
        (
            "cccl_c_parallel" | "cccl_c_parallel_v2" | "cccl_c_stf" | "packaging"
            | "nvbench_helper",
            ("build" | "test", _),
        ) => {
            return Some((project.replace('_', "-"), std));
        }
        _ => return None,
    };
    Some(match std {
        Some(std @ ("17" | "20")) => (format!("{family}-cpp{std}"), None),
        _ => (family, std),
    })
}
