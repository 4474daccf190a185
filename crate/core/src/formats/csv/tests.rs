//! The scanner and the writer, each against the `csv` crate.

use std::sync::Arc;

use ::csv::{QuoteStyle, Terminator, WriterBuilder};
use proptest::prelude::*;

use super::*;
use crate::formats::problem::FileProblem;
use crate::pattern::{Dialect, Pattern};
use crate::read::parse_iso;
use crate::table::columns::column::Store;
use crate::table::columns::fields::Fields;
use crate::table::columns::grid::{Grid, Syntax};
use crate::table::{Cell, Column, DateStyle, FormattedColumn, Table, Value};
use crate::time::Zone;

const DATES: [&str; 6] = [
    "2024-05-17T23:30:00-04:00",
    "",
    "0987-01-02T03:04:05.0607Z",
    "2024-02-29",
    "1999-12-31T23:59:59.999999999",
    "2001-01-01T00:00:00",
];

fn rows() -> impl Strategy<Value = Vec<Vec<String>>> {
    // Every row starts with text, as a row of nothing but blanks is passed over.
    let cell = prop_oneof!["[a-c,\"\r\né ]{0,6}", "[a-z]{30,70}", "[a-z]{10,35}[;a-c]?"];
    (2..5usize)
        .prop_flat_map(move |width| prop::collection::vec(prop::collection::vec(cell.clone(), width), 1..30))
        .prop_map(|mut rows| {
            rows.iter_mut().for_each(|row| row[0].insert(0, 'x'));
            rows
        })
}

fn oracle(rows: &[Vec<String>], delimiter: u8, style: QuoteStyle, terminator: Terminator) -> String {
    let mut writer =
        WriterBuilder::new().delimiter(delimiter).quote_style(style).terminator(terminator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn scan(text: &str, width: usize, stretch_bytes: usize) -> Result<Table, FileProblem> {
    let syntax = Syntax::default();
    let grid = Arc::new(Grid::scan(text.into(), syntax, 0..text.len(), width, stretch_bytes)?);
    let column = |index| Column::new(Store::Fields(Fields::new(grid.clone(), index)), grid.starts.len(), 0);
    Ok(Table::new(grid.starts.len(), (0..width).map(|index| (index.to_string().into(), column(index)))))
}

fn texts(table: &Table) -> Vec<Vec<String>> {
    (0..table.len()).map(|row| table.columns().iter().map(|column| column.cell(row).to_string()).collect()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn the_scanner_reads_what_csv_writes(
        rows in rows(), always in any::<bool>(), line_end in 0..3usize, stretch_bytes in 1..200usize,
    ) {
        let style = if always { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let terminator = [Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')][line_end];
        let table = scan(&oracle(&rows, b',', style, terminator), rows[0].len(), stretch_bytes).unwrap();
        prop_assert_eq!(texts(&table), rows);
    }

    #[test]
    fn a_long_row_among_short_ones_is_read_whole(
        length in prop_oneof![245..260usize, 65_525..65_540usize], place in 0..900usize, stretch_bytes in 100..3000usize,
    ) {
        let mut rows = vec![["ab", "", "c"].map(String::from).to_vec(); 900];
        rows[place.min(899)][place % 3] = "x".repeat(length);
        let text = oracle(&rows, b',', QuoteStyle::Necessary, Terminator::Any(b'\n'));
        for end in [text.len(), text.match_indices('\n').nth(place).unwrap().0] {
            let table = scan(&text[..end], 3, stretch_bytes).unwrap();
            prop_assert!(table.len() > place && texts(&table) == rows[..table.len()]);
        }
    }

    #[test]
    fn stretches_change_nothing_even_in_broken_text(text in "[ab,\"\r\n ]{0,150}", stretch_bytes in 1..40usize) {
        let [whole, pieces] = [1000, stretch_bytes].map(|bytes| scan(&text, 3, bytes).map(|table| texts(&table)));
        prop_assert_eq!(whole, pieces);
    }

    #[test]
    fn a_batch_of_dates_is_written_as_their_texts_are(
        picks in prop::collection::vec(0..DATES.len(), 1..20), kinds in 1..=DATES.len(), zone in "UTC|Asia/Kolkata|",
        pattern in "[=-]?(yyyy-MM-dd|d MMM yy)(, HH:mm:ss(\\.f{1,7}|\\.FFF)?)?",
    ) {
        let cell = |pick: &usize| parse_iso(DATES[pick % kinds]).map_or(Value::NULL, |date| Cell::Date(date).to_value());
        let dates = Column::from(picks.iter().map(cell).collect::<Vec<_>>());
        let pattern = Pattern::compile(&pattern, Dialect::Dotnet, None).unwrap();
        for style in [DateStyle::default(), DateStyle::new(Some(Arc::new(pattern)), None)] {
            let lazy = FormattedColumn::new(&dates, &style, Zone::parse(&zone).ok()).unwrap().column;
            let texts = Column::from(lazy.cells().map(Cell::to_value).collect::<Vec<_>>());
            let [lazy, texts] = [lazy, texts].map(|column| {
                write(&Table::new(picks.len(), [("a".into(), column)]), &WriteOptions::default()).unwrap().text
            });
            prop_assert_eq!(lazy, texts);
        }
    }

    #[test]
    fn copied_and_rendered_cells_are_written_as_csv_writes_them(
        rows in rows(), always in any::<bool>(), delimiter in "[,;]",
    ) {
        let style = if always { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let read = scan(&oracle(&rows, b',', style, Terminator::CRLF), rows[0].len(), 1000).unwrap();
        let own = |column: Column| column.cells().map(|cell| cell.to_value()).collect::<Vec<Value>>().into();
        let computed = read.with_columns(read.named_columns().map(|(name, column)| (name, own(column))));
        let packed = read.with_columns(read.named_columns().map(|(name, column)| (name, column.map(&|cell| cell))));
        let expected = oracle(&rows, delimiter.as_bytes()[0], QuoteStyle::Necessary, Terminator::Any(b'\n'));
        let options = WriteOptions { delimiter, header: false, escape_formulas: false, ..WriteOptions::default() };
        for table in [read, computed, packed] {
            prop_assert_eq!(&write(&table, &options).unwrap().text, &expected);
        }
    }
}
