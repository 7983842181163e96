//! Fetches a matrix, and says plainly why when it cannot.

use fanout_engine::syntax::counted;
use fanout_engine::syntax::limits::INPUT_BYTES;
use fanout_engine::{Address, GithubFile};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;

use super::loaded::{Loaded, Origin};
use crate::js;

const ANYTHING: &str = "*/*";
/// Asks GitHub for a commit's name alone, without its diff.
const COMMIT_ONLY: &str = "application/vnd.github.sha, application/json";

enum Failure {
    Unreachable,
    NotFound,
    RateLimited { wait_seconds: f64 },
    Status(u16),
    TooLarge,
    WebPage,
}

pub async fn fetch(address: Address) -> Result<Loaded, String> {
    match address {
        Address::Github(file) => fetch_github(file).await,
        Address::Url(url) => fetch_url(Origin::Named(url.clone()), &url).await,
    }
}

/// Links name the sample that they were made against, and each release serves all earlier ones.
pub async fn fetch_earlier_sample(fingerprint: &str) -> Result<Loaded, String> {
    let name: String = fingerprint
        .chars()
        .filter(char::is_ascii_hexdigit)
        .collect();
    let url = format!("samples/{name}.yaml");
    let loaded = fetch_url(Origin::EarlierSample(name), &url).await;
    loaded.map_err(|cause| format!("This link was made against another release's sample. {cause}"))
}

async fn fetch_url(origin: Origin, url: &str) -> Result<Loaded, String> {
    let bytes = get(url, ANYTHING).await.map_err(|failure| match failure {
        Failure::NotFound => format!("There is nothing at {url} (404). Check the address."),
        Failure::Unreachable => format!(
            "Could not reach {url}. Either there is no network, or that server does not let other \
             sites read it (CORS). You can download the file and drop it here."
        ),
        other => other.describe("The server"),
    })?;
    Loaded::from_bytes(origin, bytes)
}

async fn fetch_github(file: GithubFile) -> Result<Loaded, String> {
    let (file, refusal) = match pin(&file).await {
        Ok(pinned) => (pinned, None),
        Err(Failure::NotFound | Failure::Status(422)) => {
            let name = file.label();
            return Err(format!(
                "GitHub did not find {name} (404). Check the spelling, and that the repository is public."
            ));
        }
        // Files have a limit of their own, so this one may still come, though not by its commit.
        Err(failure @ Failure::RateLimited { .. }) => (file, Some(failure)),
        Err(failure) => return Err(failure.describe("GitHub")),
    };
    match get(&file.file_url(), ANYTHING)
        .await
        .map_err(|failure| refusal.unwrap_or(failure))
    {
        Ok(bytes) => Loaded::from_bytes(Origin::Github(file), bytes),
        Err(Failure::NotFound) => Err(format!(
            "GitHub has no {} in {} (404). Check the commit, or give the file's own URL.",
            file.path,
            file.label()
        )),
        Err(failure) => Err(failure.describe("GitHub")),
    }
}

/// A branch moves, so a link can only name the file by its commit.
async fn pin(file: &GithubFile) -> Result<GithubFile, Failure> {
    if file.commit().is_some() {
        return Ok(file.clone());
    }
    let answer = get(&file.commit_url(), COMMIT_ONLY).await?;
    Ok(file
        .pinned(&String::from_utf8_lossy(&answer))
        .unwrap_or_else(|| file.clone()))
}

async fn get(url: &str, accept: &str) -> Result<Vec<u8>, Failure> {
    let answer = js::fetch_bytes(url, accept, INPUT_BYTES).await;
    let answer: Array = answer.map_err(|_| Failure::Unreachable)?.unchecked_into();
    let number = |index| answer.get(index).as_f64().unwrap_or_default();
    let body = answer.get(1).unchecked_into::<Uint8Array>().to_vec();
    let (start, wait_seconds) = (body.trim_ascii_start(), number(2));
    let starts_with = |tag: &[u8]| {
        start
            .get(..tag.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(tag))
    };
    let mentions_limit = || String::from_utf8_lossy(&body).contains("rate limit");
    match number(0) as u16 {
        404 => Err(Failure::NotFound),
        429 => Err(Failure::RateLimited { wait_seconds }),
        403 if wait_seconds > 0.0 || mentions_limit() => Err(Failure::RateLimited { wait_seconds }),
        status @ 300.. => Err(Failure::Status(status)),
        _ if body.len() > INPUT_BYTES => Err(Failure::TooLarge),
        _ if starts_with(b"<!doctype") || starts_with(b"<html") => Err(Failure::WebPage),
        _ => Ok(body),
    }
}

impl Failure {
    fn describe(self, server: &str) -> String {
        let cause = match self {
            Self::Unreachable => "could not be reached. Check your network connection".into(),
            Self::RateLimited { wait_seconds } => {
                let wait = match (wait_seconds / 60.0).ceil() as usize {
                    0 => "a while".into(),
                    minutes => counted(minutes, "minute"),
                };
                format!(
                    "refused, because this network has reached its rate limit. Try again in {wait}"
                )
            }
            Self::NotFound => "answered 404. Check the address".into(),
            Self::Status(status) => format!("answered with the error {status}. Try again later"),
            Self::TooLarge => {
                return format!(
                    "The file is over the limit of {} MB for one input.",
                    INPUT_BYTES >> 20
                );
            }
            Self::WebPage => "sent a web page. Give the address of the raw file".into(),
        };
        format!("{server} {cause}, or paste the file here.")
    }
}
