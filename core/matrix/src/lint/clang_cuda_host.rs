//! `cudacxx: ['clang']` slips past the check that CI makes on `cudacxx: 'clang'`.

use fanout_syntax::{Code, excerpt, replace_text};

use super::findings::{Finding, Findings, running_configs};
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for config in running_configs(plan)
        .filter(|config| !config.uses_nvcc() && &*config.host_names().container_tag.text != "llvm")
    {
        let host = config.given(Tag::Cxx);
        findings.add(
            Code::ClangCudaHost,
            host.map_or(config.span_of(Tag::Cudacxx), |host| host.span),
            || {
                let message = format!(
                    "Clang CUDA is paired with the host compiler {}",
                    excerpt(&config.matrix.host_key(config.combination.host))
                );
                let fix = host
                    .and_then(|host| replace_text(host, "clang"))
                    .map(|fix| fix.guess());
                Finding {
                    message,
                    help: "Set `cxx` to a Clang, or give this compiler an entry without `cudacxx`."
                        .into(),
                    fix,
                }
            },
        );
    }
}
