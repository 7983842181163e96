//! Serves `tests/differential/reader.py`: each line of input is a YAML text as a JSON string, and
//! each line of output is Fanout's reading of it.

use std::error::Error;

use fanout_syntax::{SourceId, read_yaml};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let reading = match read_yaml(&text, SourceId::default()) {
            Ok(document) => {
                let value = document.root.value;
                json!({"json": value.json(), "str": value.to_string(), "flow": value.flow()})
            }
            Err(error) => json!({"error": error.message}),
        };
        println!("{reading}");
    }
    Ok(())
}
