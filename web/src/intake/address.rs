//! What an address that was typed in the dialog loads.

use fanout_gates::RunAddress;
use fanout_model::{Address, InputSet, Intent, LoadedRepository};

use super::LoadPurpose;
use super::fetch::fetch;
use super::github::Github;
use crate::ui::Picked;

/// The error is a sentence for the user.
pub async fn open(
    text: &str,
    purpose: LoadPurpose,
    inputs: &InputSet,
    github: &Github,
) -> Result<Picked, String> {
    let is_base = purpose == LoadPurpose::Base;
    let is_run_number = purpose == LoadPurpose::Run && text.trim().parse::<u64>().is_ok();
    if is_run_number || text.contains("/actions/runs/") && !is_base {
        // A bare number is a run of the repository that is loaded.
        let own = inputs.loaded_commit().filter(|_| is_run_number);
        let url = own.map(|own| format!("{}/actions/runs/{}", own.repository, text.trim()));
        let address = RunAddress::parse(url.as_deref().unwrap_or(text))?;
        return Ok(Picked {
            intents: vec![Intent::run(Some(&address.to_string()))],
            ..Picked::default()
        });
    }
    let own = inputs.loaded_commit().map(|own| own.repository);
    // A lone matrix is compared with a lone matrix.
    let wants_one_file = is_base && !inputs.has_repository();
    Ok(match Address::parse_within(text, own.as_deref())? {
        Address::Github(file) if !file.is_lone_file() && !wants_one_file => {
            LoadedRepository::from_github(github, &file).await?.into()
        }
        address => fetch(address).await?.into(),
    })
}
