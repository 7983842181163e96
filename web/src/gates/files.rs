//! The files that a view reads: samples until one's own are opened, pasted or dropped.

use fanout_engine::syntax::decode;
use yew::prelude::*;

use super::parts::{div, editor, plain, quiet_badge, sentence, when};
use super::work::{self, Field, View, Work};
use crate::ui::{Picked, button, file_button, toast};

/// Parts of a file's name, and the field that such a file belongs in.
const NAMES: [(&str, Field); 6] = [
    ("tier", work::TIER),
    ("impact", work::IMPACT),
    ("lanes", work::LANES),
    ("legs", work::LEGS),
    ("project", work::PROJECTS),
    ("matrix", work::MATRIX),
];

pub fn list(work: &Work) -> Html {
    let files = work.view().files();
    let heading = plain("h3", "eyebrow", "Files");
    let is_own = |&file: &Field| !work.is_sample(file) && work.given(file).is_some();
    let is_mixed = files.iter().any(is_own) && files.iter().any(|&file| work.is_sample(file));
    let caveat = when(is_mixed, || {
        sentence(
            "muted small padded",
            "Those marked as samples may not go with yours.",
        )
    });
    let rows = files.iter().map(|&file| row(work, file));
    when(!files.is_empty(), || {
        div(
            "gate-files",
            [heading].into_iter().chain(rows).chain([caveat]),
        )
    })
}

fn row(work: &Work, file: Field) -> Html {
    let open = work.text(work::OPEN_FILE) == file.name;
    let toggle = work.action(work::OPEN_FILE, if open { "" } else { file.name });
    let origin = match work.given(file) {
        _ if work.is_sample(file) => quiet_badge("sample"),
        None => quiet_badge("none"),
        Some(_) => plain("span", "badge info", "yours"),
    };
    let hint = match file.name {
        "matrix" => {
            "The sample matrix is in use. Paste a whole matrix, or entries to try as an override."
        }
        _ => "Paste the file, or drop it on the page.",
    };
    html! {
        <div class="gate-file">
            <button type="button" aria-expanded={open.to_string()} onclick={toggle.reform(drop)}>
                {plain("span", "spacer", file.title)}{origin}
            </button>
            {when(open, || div("stack", [editor(work, file, hint, true), actions(work, file, "Open file")]))}
        </div>
    }
}

pub fn actions(work: &Work, field: Field, label: &str) -> Html {
    let target = work.clone();
    let open = file_button(
        label,
        Callback::from(move |picked| place(&target, Some(field), picked)),
    );
    let is_empty = work.text(field).is_empty();
    let clear = when(!is_empty, || {
        button("button quiet", "Clear", work.action(field, ""))
    });
    let has_left_sample = !work.is_sample(field) && !field.sample.is_empty();
    let reset = when(has_left_sample, || {
        button(
            "button quiet",
            "Use the sample",
            work.action(field, field.sample),
        )
    });
    div("row", [open, clear, reset])
}

/// Puts a file in its field. A dropped one comes without, and its name decides.
pub fn place(work: &Work, field: Option<Field>, picked: Picked) {
    let read = picked.and_then(|(name, bytes)| match decode(bytes) {
        Ok(decoded) => Ok((name, decoded.text.replace("\r\n", "\n"))),
        Err(error) => Err(format!("{name}:{error}")),
    });
    let (name, text) = match read {
        Ok(read) => read,
        Err(message) => return toast(&message),
    };
    let Some(field) = field.or_else(|| field_for(work.view(), &name)) else {
        return toast(&format!(
            "It is not clear which file {name} is. Open it under Files."
        ));
    };
    let mut done = format!("Loaded {name} into “{}”.", field.title);
    // Run data comes in several files, which add up.
    let adds = field == work::EVIDENCE && !work.is_sample(field);
    let before = if adds { work.text(field) } else { "" };
    work.set(
        field,
        &format!(
            "{before}{}{text}",
            if before.is_empty() { "" } else { "\n" }
        ),
    );
    if [work::TIER, work::IMPACT].contains(&field) && work.is_sample(work::LANES) {
        work.set(work::LANES, "");
        done += " The sample lanes do not go with it, and were cleared.";
    }
    toast(&done);
}

fn field_for(view: View, name: &str) -> Option<Field> {
    let is_rules = [".json", ".yaml", ".yml"]
        .iter()
        .any(|end| name.ends_with(end));
    let named = NAMES
        .iter()
        .find(|(part, _)| is_rules && name.contains(part));
    let first = view
        .form()
        .first()
        .filter(|_| view != View::Lesson && (!is_rules || view == View::Cut));
    named.map(|named| named.1).or(first.copied())
}
