//! The mode's inputs as they stand, and the way to change them.

use fanout_engine::Repository;
use fanout_model::{FileSide, GateField, GateView, InputSet, Intent, Mode, OpenFile};
use yew::prelude::*;

use crate::shell::App;

#[derive(Clone)]
pub struct GateForm {
    pub inputs: InputSet,
    pub repository: Repository,
    /// None in the lesson, whose scenes are only looked at.
    pub app: Option<App>,
}

impl GateForm {
    pub fn new(app: &App) -> Self {
        Self {
            inputs: app.inputs().clone(),
            repository: app.repository.clone(),
            app: Some(app.clone()),
        }
    }

    pub fn fixed(inputs: InputSet) -> Self {
        Self {
            repository: inputs.repository(),
            inputs,
            app: None,
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.app.is_none()
    }

    pub fn view(&self) -> GateView {
        self.inputs.gate_view()
    }

    pub fn text(&self, field: GateField) -> &str {
        self.inputs.gate_text(&self.repository, field)
    }

    /// The lines of a field, each split at its first space.
    pub fn pairs(&self, field: GateField) -> impl Iterator<Item = (&str, &str)> {
        self.text(field)
            .lines()
            .filter_map(|line| line.split_once(' '))
    }

    pub fn setter(&self, field: GateField) -> Callback<String> {
        self.on(move |text: String| Intent::gate(field, &text))
    }

    pub fn action(&self, field: GateField, text: &str) -> Callback<()> {
        let text = text.to_owned();
        self.setter(field).reform(move |()| text.clone())
    }

    /// Empties the field, or with None gives it back to its sample.
    pub fn replacer(&self, field: GateField, text: Option<&'static str>) -> Callback<()> {
        self.on(move |()| match field.path {
            Some(path) => Intent::Load(
                FileSide::Head,
                vec![(path.into(), text.map(OpenFile::pasted))],
            ),
            None => Intent::Type(Mode::Gates, field.name.into(), text.map(str::to_owned)),
        })
    }

    pub fn on<T: 'static>(&self, intent: impl Fn(T) -> Intent + 'static) -> Callback<T> {
        self.app
            .as_ref()
            .map(|app| app.on_change(intent))
            .unwrap_or_default()
    }
}
