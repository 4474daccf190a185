//! Every step, each declared once beside its code.

mod arrays;
mod bad_cells;
mod columns;
mod control;
mod dates;
mod entities;
mod figure;
mod files;
mod formats;
mod mapping;
mod numbers;
mod operators;
mod parse_numbers;
mod regex;
mod schema;
mod series;
mod summarize;
mod text;

use crate::run::{Library, Topic};

pub static LIBRARY: Library = Library(&[
    Topic { name: "Reading and writing dates", steps: dates::text::STEPS },
    Topic { name: "Date arithmetic", steps: dates::arithmetic::STEPS },
    Topic { name: "Parts of dates", steps: dates::parts::STEPS },
    Topic { name: "Clock and zones", steps: dates::zones::STEPS },
    Topic { name: "CSV, JSON and Markdown", steps: formats::STEPS },
    Topic { name: "Columns", steps: columns::STEPS },
    Topic { name: "Summaries", steps: summarize::STEPS },
    Topic { name: "Series", steps: series::STEPS },
    Topic { name: "Schemas", steps: schema::STEPS },
    Topic { name: "Arrays", steps: arrays::STEPS },
    Topic { name: "Entities", steps: entities::STEPS },
    Topic { name: "Text", steps: text::STEPS },
    Topic { name: "Regular expressions", steps: regex::STEPS },
    Topic { name: "Numbers", steps: numbers::STEPS },
    Topic { name: "Operators as steps", steps: operators::STEPS },
    Topic { name: "Control", steps: control::STEPS },
    Topic { name: "Files", steps: files::STEPS },
]);

/// What every file of steps needs.
mod prelude {
    pub use crate::run::{Args, Body, Call, Fault, Mode, Param, Prepared, Result, Step, Type, param, step};
    pub use crate::table::{Array, Cell, Choices, Column, Entity, Name, Table, Value};

    pub const ENTITIES: Param = param("Entities/EntityStream", Type::Table, "The table.");
    pub const NAMES: Type = Type::Several(&Type::Column);
}
