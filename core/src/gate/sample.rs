//! The built-in gate files: a small, made-up repository with the shape of VMAFx's incident.

macro_rules! sample {
    ($($name:ident $file:literal;)*) => {
        $(pub static $name: &str = include_str!(concat!("../../../static/gates/", $file));)*
    };
}

sample! {
    PROJECTS "projects.yaml";
    TIER "ci-tier.json";
    TIER_BEFORE "ci-tier-before.json";
    IMPACT "ci-impact.json";
    LANES "ci-lanes.json";
    LANES_BEFORE "ci-lanes-before.json";
    CANDIDATE_LEGS "candidate-legs.json";
    RUNS_REFUSED "runs-refused.json";
    RUNS_ALLOWED "runs-allowed.json";
}

/// The commit that breaks the SYCL zip, which `RUNS_REFUSED` is about.
pub const BROKEN_COMMIT: &str = "5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed";
/// The commit that mends it, which `RUNS_ALLOWED` is about.
pub const MENDED_COMMIT: &str = "c0dec0dec0dec0dec0dec0dec0dec0dec0dec0de";
/// The file that both change.
pub const IMPORT_CHECKER: &str = "packaging/windows/check_imports.py";
