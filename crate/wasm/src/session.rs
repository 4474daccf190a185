//! The page's data and its last run, which stay in the module's memory.

use datewright_core::assist;
use datewright_core::assist::export::{ShownRun, snippets};
use datewright_core::assist::results::{ExportFormat, ExportRequest, Filter, Trace, View, as_file};
use datewright_core::read::State;
use datewright_core::table::Value;
use js_sys::{Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::bytes::Allowance;
use crate::host::{Files, Sandbox, store};
use crate::options::{property, settings, wrong};
use crate::{Result, to_js};

#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    data: Option<Value>,
    pub(crate) files: Files,
    last: Option<LastRun>,
    /// A run of a script that is only being tried.
    preview: Option<LastRun>,
    is_preview_selected: bool,
}

struct LastRun {
    trace: Trace,
    written: Files,
    is_clock_pinned: bool,
}

fn within(name: &str, index: usize, len: usize) -> Result<usize> {
    if index < len { Ok(index) } else { Err(wrong(name, &format!("less than {len}"))) }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `<data>`, and forgets the last run.
    #[wasm_bindgen(js_name = setData)]
    pub fn set_data(&mut self, bytes: &Uint8Array) -> Result<()> {
        (self.data, self.last, self.preview) = (None, None, None);
        self.data = Some(Allowance::new().data(bytes)?);
        Ok(())
    }

    /// Adds a file that FileRead can open.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, name: &str, bytes: &Uint8Array) -> Result<()> {
        store(&mut self.files, name, Allowance::new().bytes(bytes)?);
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "Sniff")]
    pub fn sniff(&self, script: &str) -> JsValue {
        to_js(&assist::suggest::sniff(&self.data(), script))
    }

    #[wasm_bindgen(unchecked_return_type = "Suggestion[]")]
    pub fn suggest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Settings")] given: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "SuggestRequest")] request: JsValue,
    ) -> Result<JsValue> {
        let request = serde_wasm_bindgen::from_value::<Option<_>>(request)?.unwrap_or_default();
        let host = Sandbox { given: &self.files, ..Sandbox::default() };
        Ok(to_js(&assist::suggest::suggest_for(&self.data(), &request, settings(given)?, &host)))
    }

    /// Says whether runs, and questions about them, are from now on of the preview.
    pub fn select(&mut self, preview: bool) {
        self.is_preview_selected = preview;
    }

    #[wasm_bindgen(unchecked_return_type = "Run")]
    pub fn run(
        &mut self,
        script: &str,
        #[wasm_bindgen(unchecked_param_type = "Settings")] given: JsValue,
        is_clock_pinned: bool,
        #[wasm_bindgen(unchecked_param_type = "(step: string, done: number, total: number) => void")]
        progress: Function,
    ) -> Result<JsValue> {
        let settings = settings(given)?;
        // Freed first, so that the old tables and the new are never in memory together.
        (self.preview, *self.selected()) = (None, None);
        let host = Sandbox { given: &self.files, on_progress: Some(progress), ..Sandbox::default() };
        let (trace, written) = (Trace::new(script, self.data.clone(), settings, &host), host.written.take());
        let summary = to_js(&trace.summary(written.iter().map(|(name, _)| name.clone()).collect()));
        *self.selected() = Some(LastRun { trace, written, is_clock_pinned });
        Ok(summary)
    }

    #[wasm_bindgen(unchecked_return_type = "TableInfo")]
    pub fn table(&self, step: usize) -> Result<JsValue> {
        Ok(to_js(&self.view(step)?.info()))
    }

    #[wasm_bindgen(unchecked_return_type = "Row[]")]
    pub fn rows(
        &self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Filter | undefined")] filter: JsValue,
        start: usize,
        count: usize,
    ) -> Result<JsValue> {
        let view = self.view(step)?;
        let read_filter = || {
            let (column, state) = (property(&filter, "column").as_f64()? as usize, property(&filter, "state"));
            let state = [State::Ok, State::Empty, State::Ambiguous, State::Invalid]
                .into_iter()
                .find(|known| state == known.name())?;
            (column < view.table.names().len()).then_some(Filter { column, state })
        };
        let filter = filter
            .is_object()
            .then(|| read_filter().ok_or_else(|| wrong("filter", "a column and a state")))
            .transpose()?;
        Ok(to_js(&view.rows(filter, start, count)))
    }

    #[wasm_bindgen(unchecked_return_type = "ColumnReport")]
    pub fn report(&self, step: usize, column: usize) -> Result<JsValue> {
        let view = self.view(step)?;
        Ok(to_js(&view.report(within("column", column, view.table.names().len())?)))
    }

    #[wasm_bindgen(unchecked_return_type = "CellDetail")]
    pub fn cell(&self, step: usize, row: usize, column: usize) -> Result<JsValue> {
        let view = self.view(step)?;
        Ok(to_js(
            &view.cell(within("row", row, view.table.len())?, within("column", column, view.table.names().len())?),
        ))
    }

    /// A cell as it is shown, but whole.
    #[wasm_bindgen(js_name = cellText)]
    pub fn cell_text(&self, step: usize, row: usize, column: usize) -> Result<String> {
        let view = self.view(step)?;
        let (row, column) =
            (within("row", row, view.table.len())?, within("column", column, view.table.names().len())?);
        Ok(view.text(row, column, usize::MAX))
    }

    #[wasm_bindgen(unchecked_return_type = "[Uint8Array<ArrayBuffer>, ExportAccount]")]
    pub fn export(
        &self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: &str,
        is_file: bool,
        header: bool,
    ) -> Result<Array> {
        let format = match format {
            "csv" => ExportFormat::Csv,
            "tsv" => ExportFormat::Tsv,
            "markdown" => ExportFormat::Markdown,
            "json" => ExportFormat::Json,
            "xlsx" => ExportFormat::Workbook,
            _ => return Err(wrong("format", "one that can be written")),
        };
        let exported = self.view(step)?.export(ExportRequest { format, is_file, header });
        let (bytes, account) = exported.map_err(|message| JsError::new(&message))?;
        Ok(Array::of2(&Uint8Array::from(bytes.as_slice()), &to_js(&account)))
    }

    /// As a file, it is in the encoding that the script gave it.
    pub fn output(&self, is_file: bool) -> Result<Uint8Array> {
        let output = &self.last()?.trace.output;
        if !is_file {
            return Ok(output.as_bytes().into());
        }
        Ok(as_file(output).map_err(|message| JsError::new(&message))?.as_slice().into())
    }

    /// The rejects as CSV.
    pub fn rejects(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.last()?.trace.outcome.rejects.write_csv(&mut bytes)?;
        Ok(bytes)
    }

    #[wasm_bindgen(js_name = writtenFile)]
    pub fn written_file(&self, name: &str) -> Result<Uint8Array> {
        let file = self.last()?.written.iter().find(|(written, _)| written == name);
        Ok(file.ok_or_else(|| wrong("name", "that of a file which the run wrote"))?.1.as_slice().into())
    }

    /// The last run as code for other places. `data_start` is the first bytes of the data's file.
    #[wasm_bindgen(unchecked_return_type = "Snippet[]")]
    pub fn snippets(&self, data_name: &str, data_start: &[u8]) -> Result<JsValue> {
        let LastRun { trace, is_clock_pinned, .. } = self.last()?;
        let (data, files) = (self.data.as_ref(), self.files.iter().map(|(name, _)| name.as_str()).collect());
        let source = ShownRun { trace, data, data_name, data_start, files, is_clock_pinned: *is_clock_pinned };
        Ok(to_js(&snippets(&source)))
    }

    fn data(&self) -> Value {
        self.data.clone().unwrap_or_else(|| "".into())
    }

    fn selected(&mut self) -> &mut Option<LastRun> {
        if self.is_preview_selected { &mut self.preview } else { &mut self.last }
    }

    fn last(&self) -> Result<&LastRun> {
        let selected = if self.is_preview_selected { &self.preview } else { &self.last };
        selected.as_ref().ok_or_else(|| JsError::new("nothing has been run yet"))
    }

    pub(crate) fn view(&self, step: usize) -> Result<View<'_>> {
        self.last()?.trace.view(step).ok_or_else(|| wrong("step", "one that has a table"))
    }
}
