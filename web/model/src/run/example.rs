//! A made-up run of any plan, to show what a real one looks like.

use fanout_engine::RunJobs;
use fanout_matrix::{Job, Plan, Role};
use serde_json::{Value, json};

/// A page of jobs. One compiler breaks every build, a Windows one if there is any, and one GPU test times out.
pub(super) fn example_run(plan: &Plan) -> String {
    let producers = plan.jobs().filter(|job| job.role == Role::Producer);
    let broken = producers
        .min_by_key(|job| !job.is_windows())
        .map(|job| job.host_tag());
    let is_broken = |job: &Job| broken.as_ref() == Some(&job.host_tag());
    let flaky = plan
        .jobs()
        .find(|job| job.job_type().on_gpu && !is_broken(job));
    let listed = |job: Job| {
        let (conclusion, taken) = match job.producer() {
            Some(producer) if is_broken(&producer) => ("skipped", 0),
            None if is_broken(&job) => ("failure", seconds(&job) / 4),
            _ if flaky.is_some_and(|flaky| flaky.index == job.index) => ("timed_out", 7200),
            _ => ("success", seconds(&job)),
        };
        let created = job.producer().as_ref().map_or(0, seconds);
        let started = created + if job.job_type().on_gpu { 600 } else { 30 };
        let stage = match job.role {
            Role::Standalone => String::new(),
            _ => format!("{} / ", job.producer().unwrap_or(job).stage_id()),
        };
        json!({
            "id": job.index.index() + 1,
            "run_id": 1,
            "workflow_name": RunJobs::EXAMPLE_NAME,
            "name": format!("{} / {stage}{}", job.group().name, job.name()),
            "conclusion": conclusion,
            "created_at": time(created),
            "started_at": time(started),
            "completed_at": time(started + taken),
        })
    };
    let jobs: Vec<Value> = plan.jobs().map(listed).collect();
    json!({"total_count": jobs.len(), "jobs": jobs}).to_string()
}

/// Builds take longer than tests, and Windows longer than Linux. The rest varies with the name.
fn seconds(job: &Job) -> u64 {
    let least = if job.role == Role::Consumer {
        300
    } else {
        1200
    };
    let spread = job
        .name()
        .bytes()
        .fold(0, |sum, byte| (sum * 31 + u64::from(byte)) % 1500);
    (least + spread) * if job.is_windows() { 2 } else { 1 }
}

fn time(seconds: u64) -> String {
    format!(
        "2026-10-01T{:02}:{:02}:{:02}Z",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}
