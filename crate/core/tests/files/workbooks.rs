//! One workbook, counted from 1904, as LibreOffice saves it in three formats.

use crate::common::run;

const WORKBOOKS: [&[u8]; 3] =
    [include_bytes!("visits.xlsx"), include_bytes!("visits.xls"), include_bytes!("visits.ods")];

#[test]
fn every_format_gives_the_same_cells() {
    let expected = "zip,day,at,time,took,paid,share\n\
                    00123,2024-03-14,2024-03-14T11:30:00,11:30:00,36:30:00,12.5,#DIV/0!\n\
                    04500,2024-03-25,2024-03-15T00:00:00,23:59:59,00:05:00,7,0.25\n\
                    90210,2024-03-26,,,,,\n";
    for workbook in WORKBOOKS {
        let mut outcome = run("<data> | FromExcel 'visits' | ParseDates 'day' | ToCSV", Some(workbook), None, None);
        assert_eq!(&*outcome.take_output(), expected);
    }
}

#[test]
fn the_other_sheets_are_named() {
    for workbook in WORKBOOKS {
        let outcome = run("<data> | FromExcel | Length", Some(workbook), None, None);
        assert_eq!(outcome.diagnostics[0].message, "only the sheet 'Notes' is read, and not 'Visits'");
    }
}

#[test]
fn a_damaged_zip_is_an_error_or_changes_nothing() {
    let read = |bytes: &[u8]| {
        let mut outcome = run("<data> | FromExcel 2 | ToCSV", Some(bytes), None, None);
        outcome.is_ok().then(|| outcome.take_output().to_string())
    };
    let (whole, expected) = (WORKBOOKS[0], read(WORKBOOKS[0]));
    assert!(expected.is_some());
    for at in (0..whole.len()).step_by(97) {
        let mut damaged = whole.to_vec();
        damaged[at] ^= 0x10;
        assert!([None, expected.clone()].contains(&read(&damaged)), "byte {at}");
        assert_eq!(read(&whole[..at]), None);
    }
}
