//! The GPU architectures that a job builds, and whether its GPU runs them.

mod arch;
mod nvcc;

pub use arch::Arch;
pub(crate) use arch::Variant;
pub(crate) use nvcc::Nvcc;

use fanout_syntax::{excerpt, listed};
use serde::Serialize;

use crate::expand::Spec;
use crate::matrix::Tag;
use crate::script::USUAL_SM;

/// The oldest architecture of the `-cccl` sets.
const CCCL_FLOOR: u32 = 75;
pub const KEYWORDS: [&str; 5] = ["all-cccl", USUAL_SM, "native", "all", "all-major"];

/// How far the lists of architectures can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Certainty {
    /// The entry's `sm` decides them.
    Given,
    /// The entry has no `sm`, and some presets and scripts choose otherwise.
    UsualDefault,
    /// They depend on the build machine, on a script that ignores `sm`, or on a compiler that Fanout has no table for.
    Unknown,
    Malformed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Targets {
    pub certainty: Certainty,
    pub machine_code: Vec<Arch>,
    pub ptx: Vec<Arch>,
    /// Those that this nvcc lacks.
    pub unsupported: Vec<Arch>,
    /// None for a CPU job, and where it cannot be told.
    pub runs: Option<bool>,
}

impl Targets {
    fn empty(certainty: Certainty) -> Self {
        Self {
            certainty,
            machine_code: Vec::new(),
            ptx: Vec::new(),
            unsupported: Vec::new(),
            runs: None,
        }
    }

    pub fn of(job: &Spec) -> Self {
        if job.ignores_sm() {
            return Self::empty(Certainty::Unknown);
        }
        let written = job.value(Tag::Sm).filter(|sm| sm.node.value.truthy());
        let nvcc = Nvcc::of(job.cuda()).filter(|_| job.uses_nvcc());
        let mut targets = Self::parse(written.map_or(job.usual_sm(), |sm| &sm.text), nvcc.as_ref());
        if written.is_none() && targets.certainty == Certainty::Given {
            targets.certainty = Certainty::UsualDefault;
        }
        if matches!(
            targets.certainty,
            Certainty::Given | Certainty::UsualDefault
        ) {
            targets.runs = gpu_sm(job).map(|gpu| {
                targets
                    .machine_code_for(gpu)
                    .or(targets.ptx_for(gpu))
                    .is_some()
            });
        }
        targets
    }

    pub fn parse(sm: &str, nvcc: Option<&Nvcc>) -> Self {
        let mut targets = Self::empty(Certainty::Given);
        if KEYWORDS.contains(&sm) {
            let Some(nvcc) = nvcc.filter(|_| sm != "native") else {
                return Self::empty(Certainty::Unknown);
            };
            targets.add_all(sm, nvcc);
            return targets;
        }
        for (place, item) in sm
            .split(';')
            .enumerate()
            .filter(|(place, item)| *place == 0 || !item.is_empty())
        {
            let (name, kind) = item
                .split_once('-')
                .map_or((item, None), |(name, kind)| (name, Some(kind)));
            let Some(arch) = Arch::parse(name)
                .filter(|_| matches!(kind, None | Some("real" | "virtual")) && place < 1_000)
            else {
                return Self::empty(Certainty::Malformed);
            };
            let is_unsupported = nvcc.is_some_and(|nvcc| !nvcc.has(arch));
            let lists = [
                (&mut targets.machine_code, kind != Some("virtual")),
                (&mut targets.ptx, kind != Some("real")),
                (&mut targets.unsupported, is_unsupported),
            ];
            for (list, belongs) in lists {
                if belongs && !list.contains(&arch) {
                    list.push(arch);
                }
            }
        }
        targets
    }

    fn add_all(&mut self, keyword: &str, nvcc: &Nvcc) {
        let floor = if keyword.ends_with("-cccl") {
            CCCL_FLOOR
        } else {
            nvcc.architectures[0]
        };
        let rounded = |number: u32| {
            if keyword.starts_with("all-major") {
                (number / 10 * 10).max(floor)
            } else {
                number
            }
        };
        self.machine_code = nvcc
            .architectures
            .iter()
            .filter(|&&number| number >= floor)
            .map(|&number| Arch::plain(rounded(number)))
            .collect();
        self.machine_code.dedup();
        // CMake's own `all` has the PTX of the highest major version.
        let highest = |last: &Arch| {
            Arch::plain(if keyword == "all" {
                last.number / 10 * 10
            } else {
                last.number
            })
        };
        self.ptx.extend(self.machine_code.last().map(highest));
    }

    fn machine_code_for(&self, gpu: u32) -> Option<Arch> {
        self.machine_code
            .iter()
            .copied()
            .filter(|arch| arch.machine_code_runs_on(gpu))
            .max_by_key(|arch| arch.number)
    }

    fn ptx_for(&self, gpu: u32) -> Option<Arch> {
        self.ptx
            .iter()
            .copied()
            .filter(|arch| arch.ptx_runs_on(gpu))
            .max_by_key(|arch| arch.number)
    }

    /// Such as "Machine code for 75 and 80. PTX for 80."; none if both lists are empty.
    pub fn lists(&self) -> Option<String> {
        let lists = [("Machine code", &self.machine_code), ("PTX", &self.ptx)]
            .into_iter()
            .filter(|(_, list)| !list.is_empty());
        let sentences: Vec<_> = lists
            .map(|(kind, list)| format!("{kind} for {}.", listed(list, "and")))
            .collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Where the lists come from, or why there are none, in a sentence.
    pub fn basis(&self, job: &Spec) -> String {
        let written = job.written(Tag::Sm).map_or("", |sm| &sm.value.text);
        match self.certainty {
            Certainty::Malformed => format!(
                "{} is no list of architectures.",
                excerpt(job.text(Tag::Sm).unwrap_or_default())
            ),
            Certainty::Unknown if job.ignores_sm() => {
                "This job's script ignores `sm`, and chooses its own targets.".into()
            }
            Certainty::Unknown if written == "native" => {
                "`native` depends on the machine that builds.".into()
            }
            Certainty::Unknown if job.uses_nvcc() => format!(
                "Unknown: Fanout has no list of the architectures of nvcc {}.",
                job.cuda()
            ),
            Certainty::Unknown => {
                "Unknown: Fanout has no list of the architectures of Clang CUDA.".into()
            }
            Certainty::UsualDefault => format!(
                "No `sm`, so this is the usual default, `{}`. Some presets and scripts choose otherwise.",
                job.usual_sm()
            ),
            Certainty::Given if written == "gpu" => format!(
                "`sm: gpu` takes the SM of the {}.",
                job.gpu().map_or("GPU", |gpu| &gpu.name)
            ),
            Certainty::Given if KEYWORDS.contains(&written) => {
                format!("`{written}` for nvcc {}.", job.cuda())
            }
            Certainty::Given => "As the entry lists them.".into(),
        }
    }

    /// Whether and how the job's GPU runs them, in a sentence.
    pub fn verdict(&self, job: &Spec) -> Option<String> {
        let (gpu, sm) = (job.runs_on()?, gpu_sm(job).filter(|_| self.runs.is_some())?);
        let does = match (self.machine_code_for(sm), self.ptx_for(sm)) {
            (Some(arch), _) => format!("runs the machine code for {arch}"),
            (None, Some(arch)) => format!("compiles the PTX for {arch} as it loads"),
            (None, None) => "can run none of these".into(),
        };
        Some(format!("The {} (SM {sm}) {does}.", gpu.name))
    }
}

pub(crate) fn gpu_sm(job: &Spec) -> Option<u32> {
    match job.runs_on()?.sm.as_slice() {
        [only] => Arch::parse(&only.text).map(|arch| arch.number),
        _ => None,
    }
}
