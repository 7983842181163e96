//! What an address that was typed in the dialog loads.

use fanout_engine::RunAddress;
use fanout_model::{Address, InputSet, Intent, PullRequestAddress};

use super::LoadPurpose;
use super::fetch::fetch;
use super::pull_request::Github;
use crate::ui::Picked;

/// The error is a sentence for the user.
pub async fn open(text: &str, purpose: LoadPurpose, inputs: &InputSet) -> Result<Picked, String> {
    if text.contains("/actions/runs/") && purpose != LoadPurpose::Base {
        let intents = vec![Intent::run(Some(&RunAddress::parse(text)?.to_string()))];
        return Ok(Picked {
            intents,
            ..Picked::default()
        });
    }
    let address = Address::parse(text)?;
    Ok(
        match PullRequestAddress::of(&address).filter(|_| purpose != LoadPurpose::Base) {
            Some(pull_request) => Picked {
                intents: pull_request.load(&Github, inputs).await?,
                ..Picked::default()
            },
            None => fetch(address).await?.into(),
        },
    )
}
