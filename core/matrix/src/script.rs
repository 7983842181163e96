//! What CCCL's scripts do with a job's tags, which the matrix itself does not say.

use crate::expand::Spec;
use crate::matrix::Tag;

/// What `ci/build_common.sh` builds when it is given no `-std`.
const USUAL_STD: &str = "17";
/// What CCCL's base preset builds when an entry gives no `sm`.
pub(crate) const USUAL_SM: &str = "all-major-cccl";
/// What the NVRTC preset asks for in its place.
const NVRTC_SM: &str = "70";

/// The tags that CI turns into a flag of the script, with that flag.
const FLAGS: [(Tag, &str); 6] = [
    (Tag::Std, "-std"),
    (Tag::Sm, "-arch"),
    (Tag::Cudacxx, "-cuda"),
    (Tag::CmakeOptions, "-cmake-options"),
    (Tag::PyVersion, "-py-version"),
    (Tag::PyCtkMode, "-ctk-mode"),
];

impl Spec<'_> {
    /// Whether its script builds for architectures of its own choice, whatever `sm` says.
    pub fn ignores_sm(&self) -> bool {
        self.project().key.split('_').any(|word| word == "python") || self.verifies_codegen()
    }

    /// The standard that its script usually builds. None if the entry gives one, or if that is not known.
    pub fn usual_std(&self) -> Option<&'static str> {
        let stds = self.project().stds.as_ref().ok()?;
        let is_supported = self
            .matrix
            .all_stds
            .select(stds.bits)
            .any(|std| &*std.text == USUAL_STD);
        let is_left_to_a_preset = self.takes_only_args() || self.verifies_codegen();
        (is_supported && !is_left_to_a_preset && !self.passes(Tag::Std)).then_some(USUAL_STD)
    }

    /// What its preset usually builds without `sm`, written as that tag would be.
    pub(crate) fn usual_sm(&self) -> &'static str {
        if &*self.job_type().script_prefix == "nvrtc" {
            NVRTC_SM
        } else {
            USUAL_SM
        }
    }

    /// The tags whose flags stop its script before it builds anything, each with that flag.
    pub(crate) fn refused_tags(&self) -> impl Iterator<Item = (Tag, &'static str)> {
        let refuses = |tag| self.takes_only_args() || (self.takes_only_std() && tag != Tag::Std);
        FLAGS
            .into_iter()
            .filter(move |&(tag, _)| refuses(tag) && self.passes(tag))
    }

    pub(crate) fn may_refuse_tags(&self) -> bool {
        self.takes_only_args() || self.takes_only_std()
    }

    fn takes_only_std(&self) -> bool {
        &*self.project().key == "stdpar"
    }

    /// The scripts of these projects hand every argument to a tool that knows only its own `--flags`.
    pub(crate) fn takes_only_args(&self) -> bool {
        matches!(&*self.project().key, "target" | "bisect")
    }

    /// Whether its script usually reads `build_common`, which makes warnings errors only in CI.
    pub(crate) fn usually_reads_build_common(&self) -> bool {
        matches!(&*self.job_type().script_prefix, "build" | "test" | "nvrtc")
            && !(self.ignores_sm() || self.may_refuse_tags())
    }

    fn verifies_codegen(&self) -> bool {
        &*self.job_type().script_prefix == "verify_codegen"
    }

    /// Whether its command has the flag of this tag.
    fn passes(&self, tag: Tag) -> bool {
        match tag {
            Tag::Std => self.text(tag).is_some_and(|std| !std.is_empty()),
            Tag::Cudacxx => !self.uses_nvcc(),
            _ => self
                .carried(tag)
                .is_some_and(|value| value.node.value.truthy()),
        }
    }
}
