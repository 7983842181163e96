//! What an address that was typed in the dialog loads.

use fanout_engine::Address;

use super::fetch::fetch;
use crate::ui::Picked;

/// The error is a sentence for the user.
pub async fn open(text: &str) -> Result<Picked, String> {
    Ok(fetch(Address::parse(text)?).await?.into())
}
