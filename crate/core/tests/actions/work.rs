//! A script and its data, as the page holds them.

use datewright_core::assist::actions::{Action, ColumnMenu};
use datewright_core::assist::results::{Trace, View};
use datewright_core::run::{Host, Settings};
use datewright_core::table::Value;

/// Its clock stands at 2027-01-01T00:00:00Z, and every file holds the same table.
pub struct Machine;

impl Host for Machine {
    fn unix_millis(&self) -> i64 {
        1_798_761_600_000
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>, String> {
        Ok(match name {
            "pages.json" => r#"{"pages":[{"rows":[{"id":1,"day":"2024-01-02"},{"id":2,"day":"2024-01-03"}]}]}"#.into(),
            _ => "code;it's far\nA;yes\nB;no\n".into(),
        })
    }

    fn write_file(&self, _: &str, _: Vec<u8>) -> Result<(), String> {
        Err("nothing may be written".into())
    }
}

pub fn settings(locale: Option<&str>) -> Settings {
    Settings::parse(None, None, locale, &Machine).unwrap()
}

/// An action as the page sends it.
pub fn action(json: serde_json::Value) -> Action {
    serde_json::from_value(json).unwrap()
}

pub struct Work {
    pub script: String,
    data: String,
    pub trace: Trace,
}

impl Work {
    pub fn new(script: &str, data: &str) -> Self {
        let trace = Trace::new(script, Some(Value::from_bytes(data.into())), settings(None), &Machine);
        Self { script: script.into(), data: data.into(), trace }
    }

    pub fn view(&self) -> View<'_> {
        self.trace.view(self.trace.shown().unwrap()).unwrap()
    }

    pub fn menu(&self, column: &str) -> ColumnMenu {
        self.view().menu(self.view().table.find(column).unwrap()).unwrap()
    }

    pub fn after(&self, column: &str, json: serde_json::Value) -> Result<Self, String> {
        let change = self.view().apply(self.view().table.find(column).unwrap(), &action(json))?;
        Ok(Self::new(&change.script, &self.data))
    }

    #[track_caller]
    pub fn then(&self, column: &str, json: serde_json::Value) -> Self {
        let next = self.after(column, json).unwrap();
        assert!(next.trace.outcome.is_ok(), "{}\n{:?}", next.script, next.trace.outcome.diagnostics);
        next
    }
}
