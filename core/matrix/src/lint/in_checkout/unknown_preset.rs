//! `--preset` with a name that `CMakePresets.json` lacks.

use fanout_syntax::{Code, Vocabulary, excerpt};

use super::{Invocations, args_span, job_span};
use crate::checkout::{CheckoutReader, PRESETS_FILE, preset_named_in};
use crate::lint::findings::{Finding, Findings};

pub(super) fn check(checkout: &CheckoutReader, jobs: &Invocations, findings: &mut Findings) {
    for (job, call) in jobs {
        let Some((name, presets)) =
            preset_named_in(&call.arguments).and_then(|name| Some((name, checkout.presets()?)))
        else {
            continue;
        };
        if presets.iter().any(|preset| preset == name) {
            continue;
        }
        let span = args_span(job, name).unwrap_or_else(|| job_span(job));
        findings.add(Code::UnknownPreset, span, || Finding {
            message: format!(
                "`{PRESETS_FILE}` has no preset {} that can be run",
                excerpt(name)
            ),
            help: Vocabulary::of(presets.iter().map(String::as_str)).advice(name, "preset"),
            fix: None,
        });
    }
}
