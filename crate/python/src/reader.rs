//! Reads a column: whole, or a partition at a time. What partitions tell each other crosses as JSON.

use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use arrow_array::{ArrayRef, UInt32Array};
use datewright_core::api::{CellKinds, DateType, FlaggedCells, TypeConflict, TypeLimits, TypeNeeds, read_options};
use datewright_core::assist::results::ColumnEvidence;
use datewright_core::read::{DateReader, Evidence, Naming, ReadDates, Texts};
use datewright_core::time::DateTimes;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::crossing::{ArrowArray, import, value_error};
use crate::dates;
use crate::host::Machine;
use crate::texts::Chunks;
use crate::threads::detached;

pyo3::create_exception!(datewright, FlaggedError, PyValueError, "Some cells are ambiguous or invalid.");

pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(value_error)
}

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

/// All that must be known of a column before its type can be.
#[derive(Default, Serialize, Deserialize)]
struct Survey {
    needs: TypeNeeds,
    flagged: FlaggedCells,
}

impl Survey {
    fn of(read: &ReadDates, texts: &Chunks) -> Self {
        Self { needs: dates::needs_of(read.values.chunks()), flagged: FlaggedCells::of(read, texts) }
    }
}

/// What the caller wants of a column's dates.
#[derive(FromPyObject)]
struct Wish {
    /// The column, as a message names it.
    column: String,
    may_blank: bool,
    may_truncate: bool,
    holds_nanoseconds: bool,
}

#[pyclass(frozen, module = "datewright._native")]
pub struct Reader {
    reader: DateReader,
    /// Whether it has the whole column's evidence, and is given parts of that column.
    has_verdict: bool,
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (options, evidence = None))]
    fn new(options: &str, evidence: Option<&str>) -> PyResult<Self> {
        let options = read_options(from_json(options)?, Naming::Python, &Machine::default()).map_err(value_error)?;
        let reader = DateReader::new(&options).map_err(|error| value_error(format!("formats: {error}")))?;
        Ok(match evidence {
            Some(evidence) => Self { reader: reader.given(from_json(evidence)?), has_verdict: true },
            None => Self { reader, has_verdict: false },
        })
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.reader.warnings().iter().map(ToString::to_string).collect()
    }

    fn to_dates(&self, py: Python, chunks: Vec<Bound<PyAny>>, wish: Wish) -> PyResult<ArrowArray> {
        self.with_read(py, &chunks, |read, texts| {
            Ok(self.array(read.values.chunks(), self.settle(&Survey::of(read, texts), &wish)?))
        })
    }

    /// Each cell's value as ISO 8601 text, its place in a list of kinds, and that list with the report.
    fn parse(&self, py: Python, chunks: Vec<Bound<PyAny>>) -> PyResult<(ArrowArray, ArrowArray, String)> {
        self.with_read(py, &chunks, |read, texts| {
            let (mut kinds, mut values) = (CellKinds::new(read, texts, Naming::Python), LargeStringBuilder::new());
            let places = UInt32Array::from_iter_values((0..texts.len()).map(|row| kinds.of(row) as u32));
            read.values.iter().for_each(|value| values.append_option(value.map(|value| value.to_string())));
            let (report, marks, options) = (&read.report, &read.marks, self.reader.options());
            let report = ColumnEvidence { report, values: &read.values, marks, texts, options }.summary("");
            let [values, places]: [ArrayRef; 2] = [Arc::new(values.finish()), Arc::new(places)];
            Ok((ArrowArray(values), ArrowArray(places), to_json(&(kinds.list, report))?))
        })
    }

    fn gather(&self, py: Python, chunks: Vec<Bound<PyAny>>) -> PyResult<String> {
        let arrays = import(&chunks)?;
        detached(py, || to_json(&self.reader.gather(&Chunks::of_text(arrays))))
    }

    #[staticmethod]
    fn merge_evidence(parts: Vec<String>) -> PyResult<String> {
        let mut all = Evidence::default();
        parts.iter().try_for_each(|part| from_json(part).map(|part| all.merge(&part)))?;
        to_json(&all)
    }

    fn survey(&self, py: Python, chunks: Vec<Bound<PyAny>>) -> PyResult<String> {
        self.with_read(py, &chunks, |read, texts| to_json(&Survey::of(read, texts)))
    }

    #[staticmethod]
    fn merge_surveys(parts: Vec<String>) -> PyResult<String> {
        let add = |all: Survey, part: Survey| Survey {
            needs: all.needs.merge(part.needs),
            flagged: all.flagged.merge(part.flagged),
        };
        to_json(&parts.iter().try_fold(Survey::default(), |all, part| from_json(part).map(|part| add(all, part)))?)
    }

    /// The type of the column that `survey` is of, and an empty array of it. Raises what `to_dates` would.
    fn date_type(&self, survey: &str, wish: Wish) -> PyResult<(String, ArrowArray)> {
        let date_type = self.settle(&from_json(survey)?, &wish)?;
        Ok((to_json(&date_type)?, self.array(&[], date_type)))
    }

    /// Some rows of the column that has this type.
    fn read_as(&self, py: Python, chunks: Vec<Bound<PyAny>>, date_type: &str) -> PyResult<ArrowArray> {
        let date_type = from_json(date_type)?;
        self.with_read(py, &chunks, |read, _| Ok(self.array(read.values.chunks(), date_type)))
    }
}

impl Reader {
    fn with_read<T: Send>(
        &self,
        py: Python,
        chunks: &[Bound<PyAny>],
        then: impl FnOnce(&ReadDates, &Chunks) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let arrays = import(chunks)?;
        detached(py, || {
            let texts = Chunks::of_text(arrays);
            let read = if self.has_verdict { DateReader::read_by_verdict } else { DateReader::read_column };
            then(&read(&self.reader, &texts), &texts)
        })
    }

    fn settle(&self, Survey { needs, flagged }: &Survey, wish: &Wish) -> PyResult<DateType> {
        let Wish { ref column, may_blank, may_truncate, holds_nanoseconds } = *wish;
        if flagged.count > 0 && !may_blank {
            return Err(FlaggedError::new_err(flagged.message(column)));
        }
        let limits = TypeLimits { holds_nanoseconds, may_truncate, source_zone: self.reader.options().source_zone };
        needs.date_type(limits).map_err(|conflict| match conflict {
            TypeConflict::MixedOffsets(with, without) => value_error(format!(
                "{column} has values with an offset ({with}) and without ({without}), and no type holds both; \
                 say where the latter were written with source_zone"
            )),
            TypeConflict::TooFine => value_error(format!(
                "{column} has digits finer than a microsecond, which its type cannot hold; truncate=True drops them"
            )),
        })
    }

    fn array(&self, lists: &[DateTimes], date_type: DateType) -> ArrowArray {
        let options = self.reader.options();
        ArrowArray(dates::array(lists, date_type, options.source_zone, options.zone.or(options.source_zone)))
    }
}
