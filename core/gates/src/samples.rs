//! The built-in gate files: a small, made-up repository with the shape of VMAFx's incident.

macro_rules! sample {
    ($($name:ident $file:literal;)*) => {
        $(pub static $name: &str = include_str!(concat!("../../../static/gates/", $file));)*
    };
}

sample! {
    SAMPLE_PROJECTS "projects.yaml";
    SAMPLE_TIER "ci-tier.json";
    SAMPLE_TIER_BEFORE "ci-tier-before.json";
    SAMPLE_IMPACT "ci-impact.json";
    SAMPLE_LANES "ci-lanes.json";
    SAMPLE_LANES_BEFORE "ci-lanes-before.json";
    SAMPLE_CANDIDATE_LEGS "candidate-legs.json";
    SAMPLE_RUNS_REFUSED "runs-refused.json";
    SAMPLE_RUNS_ALLOWED "runs-allowed.json";
}

/// The commit that breaks the SYCL zip, which `RUNS_REFUSED` is about.
pub const BROKEN_COMMIT: &str = "5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed";
/// The commit that mends it, which `RUNS_ALLOWED` is about.
pub const MENDED_COMMIT: &str = "c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de";
/// The file that both change.
pub const IMPORT_CHECKER: &str = "packaging/windows/check_imports.py";
