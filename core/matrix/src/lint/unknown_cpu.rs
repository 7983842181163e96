//! `cpu` goes into the runner's label unchecked.

use fanout_syntax::{Code, Vocabulary};

use super::findings::{Finding, Findings, running_entries};
use crate::matrix::{CPUS, Tag};
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let values = running_entries(plan)
        .filter_map(|entry| entry.axis(Tag::Cpu))
        .flat_map(|axis| &axis.choices);
    for cpu in values
        .map(|choice| &choice.value)
        .filter(|cpu| !CPUS.contains(&&*cpu.text))
    {
        findings.add(Code::UnknownCpu, cpu.node.span, || {
            let mut known = Vocabulary::default();
            known.add(CPUS[0], ["x86_64".into(), "x64".into()]);
            known.add(CPUS[1], ["aarch64".into()]);
            let found = known.unknown(Code::UnknownCpu, "CPU", &cpu.node);
            Finding {
                message: found.message,
                help: found.help,
                fix: found.fix,
            }
        });
    }
}
