//! Fetches a file, and says plainly why when it cannot.

use fanout_model::{Address, FileOrigin, LinkError, OpenFile, fetch_file};
use fanout_syntax::counted;
use fanout_syntax::limits::INPUT_BYTES;
use gloo::file::Blob;
use gloo::net::http::Request;
use web_sys::{AbortSignal, RequestCache};

use super::github::Github;
use crate::ui::read_blob;

const TIMEOUT_MS: u32 = 30_000;
pub(super) const ANYTHING: &str = "*/*";

pub(super) enum FetchFailure {
    Unreachable,
    NotFound,
    RateLimited { wait_seconds: f64 },
    Status(u16),
    TooLarge,
    WebPage,
}

pub async fn fetch(address: Address) -> Result<OpenFile, String> {
    match address {
        Address::Github(file) => fetch_file(&Github::default(), &file).await,
        Address::Url(url) => fetch_url(FileOrigin::Named(url.clone()), &url).await,
    }
}

/// Fetches a file that a link names and does not hold, and applies the link's edits.
pub async fn fetch_awaited(awaited: &OpenFile) -> Result<OpenFile, String> {
    let fetched = match &awaited.origin {
        FileOrigin::Github(file) if file.commit().is_some() => {
            fetch_file(&Github::default(), file).await?
        }
        FileOrigin::EarlierSample(fingerprint) => fetch_earlier_sample(fingerprint).await?,
        _ => return Err(LinkError::Damaged.to_string()),
    };
    awaited
        .with_loaded(&fetched.text)
        .map_err(|error| error.to_string())
}

/// Links name the sample that they were made against, and each release serves all earlier ones.
async fn fetch_earlier_sample(fingerprint: &str) -> Result<OpenFile, String> {
    let name: String = fingerprint
        .chars()
        .filter(char::is_ascii_hexdigit)
        .collect();
    let url = format!("samples/{name}.yaml");
    let loaded = fetch_url(FileOrigin::EarlierSample(name), &url).await;
    loaded.map_err(|cause| format!("This link was made against another release's sample. {cause}"))
}

async fn fetch_url(origin: FileOrigin, url: &str) -> Result<OpenFile, String> {
    let bytes = get(url, ANYTHING).await.map_err(|failure| match failure {
        FetchFailure::NotFound => format!("There is nothing at {url} (404). Check the address."),
        FetchFailure::Unreachable => format!(
            "Could not reach {url}. Either there is no network, or that server does not let other \
             sites read it (CORS). You can download the file and drop it here."
        ),
        other => other.describe("The server"),
    })?;
    read_blob(origin, &Blob::new(&*bytes)).await
}

pub(super) async fn get(url: &str, accept: &str) -> Result<Vec<u8>, FetchFailure> {
    let request = Request::get(url)
        .header("accept", accept)
        .cache(RequestCache::NoCache);
    let timeout = AbortSignal::timeout_with_u32(TIMEOUT_MS);
    let response = request.abort_signal(Some(&timeout)).send().await;
    let response = response.map_err(|_| FetchFailure::Unreachable)?;
    let number = |name| response.headers().get(name)?.parse::<f64>().ok();
    if number("content-length").is_some_and(|length| length > INPUT_BYTES as f64) {
        return Err(FetchFailure::TooLarge);
    }
    let reset = number("x-ratelimit-reset").map(|at| at - js_sys::Date::now() / 1000.0);
    // Every answer of the API says when the limit is reset, whether or not it has been reached.
    let is_spent = number("x-ratelimit-remaining") == Some(0.0);
    let retry = number("retry-after");
    let wait_seconds = retry.or(reset.filter(|_| is_spent)).unwrap_or_default();
    let body = response
        .binary()
        .await
        .map_err(|_| FetchFailure::Unreachable)?;
    let start = body.trim_ascii_start();
    let starts_with = |tag: &[u8]| {
        start
            .get(..tag.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(tag))
    };
    let mentions_limit = || String::from_utf8_lossy(&body).contains("rate limit");
    match response.status() {
        404 => Err(FetchFailure::NotFound),
        429 => Err(FetchFailure::RateLimited { wait_seconds }),
        403 if is_spent || retry.is_some() || mentions_limit() => {
            Err(FetchFailure::RateLimited { wait_seconds })
        }
        status @ 300.. => Err(FetchFailure::Status(status)),
        _ if body.len() > INPUT_BYTES => Err(FetchFailure::TooLarge),
        _ if starts_with(b"<!doctype") || starts_with(b"<html") => Err(FetchFailure::WebPage),
        _ => Ok(body),
    }
}

impl FetchFailure {
    pub(super) fn describe(self, server: &str) -> String {
        match self {
            Self::TooLarge => self.cause(server) + ".",
            _ => self.cause(server) + ", or paste the file here.",
        }
    }

    /// What happened and what to do, without the last full stop.
    pub(super) fn cause(self, server: &str) -> String {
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
            Self::Status(status @ (401 | 403 | 451)) => format!(
                "refused access ({status}). Check that it is public, and that no proxy blocks it"
            ),
            Self::Status(status) => format!("answered with the error {status}. Try again later"),
            Self::TooLarge => {
                return format!(
                    "The file is over the limit of {} MB for one input",
                    INPUT_BYTES >> 20
                );
            }
            Self::WebPage => "sent a web page. Give the address of the raw file".into(),
        };
        format!("{server} {cause}")
    }
}
