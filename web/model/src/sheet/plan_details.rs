//! The details of a job of CCCL's matrix.

use fanout_matrix::{Arch, Explanation, Job, Targets, override_block};

use super::{DetailPart, DetailSection, JobDetails, StatusTone};

pub(super) fn details(job: Job) -> JobDetails {
    let about = Explanation::of(job);
    let commands = about.local_commands();
    let section = |title, parts| DetailSection { title, parts };
    let steps = about.steps.into_iter().map(|step| (step.text, step.span));
    let steps = vec![DetailPart::Steps(steps.collect())];
    let mut reasons = vec![section("Why it is here", steps)];
    let standards = about.std_grid.map(DetailPart::Standards);
    reasons.extend(standards.map(|grid| section("C++ standards", vec![grid])));
    let locally = vec![
        snippet("local command", &commands),
        DetailPart::Remark(about.reproduction.place),
    ];
    let alone = override_block([about.override_entry]);
    JobDetails {
        title: job.name(),
        reasons,
        facts: vec![
            section("In CI", in_ci(job)),
            section("SM targets", targets(&about.targets, job)),
            section("Run it locally", locally),
            section("Run only this in CI", vec![snippet("override", &alone)]),
        ],
    }
}

fn snippet(what: &'static str, text: &str) -> DetailPart {
    let text = text.trim_end().into();
    DetailPart::Snippet { what, text }
}

fn facts<const COUNT: usize>(facts: [(&str, String); COUNT]) -> DetailPart {
    DetailPart::Facts(facts.map(|(name, value)| (name.into(), value)).into())
}

fn in_ci(job: Job) -> Vec<DetailPart> {
    let environment = Some(job.environment()).filter(|list| *list != "[]");
    let producer = job.producer().map(|producer| producer.name());
    let listed = facts([
        ("Group", job.group().name.clone()),
        ("After", producer.unwrap_or_default()),
        ("Runner", job.runner()),
        ("Image", job.image()),
        ("Environment", environment.unwrap_or_default().to_owned()),
    ]);
    vec![listed, snippet("command", &job.command())]
}

fn targets(targets: &Targets, job: Job) -> Vec<DetailPart> {
    let names = |list: &[Arch]| {
        let names: Vec<_> = list.iter().map(Arch::to_string).collect();
        names.join(" ")
    };
    let tone = match targets.runs {
        Some(false) => StatusTone::Doubtful,
        _ => StatusTone::Good,
    };
    let mut parts = vec![
        facts([
            ("Machine code", names(&targets.machine_code)),
            ("PTX", names(&targets.ptx)),
            ("Not in this nvcc", names(&targets.unsupported)),
        ]),
        DetailPart::Remark(targets.basis(&job)),
    ];
    let verdict = targets.verdict(&job);
    parts.extend(verdict.map(|verdict| DetailPart::Notice(tone, verdict)));
    parts
}
