//! Finds dates that are spread over columns: as year, month and day, or as the headers themselves.

use super::names::words;
use crate::assist::editor::{cell, one_or_array};
use crate::read::{DateReader, Look};
use crate::syntax::quote;
use crate::table::{Table, unique_names};

const PARTS: [&str; 6] = [
    "year yr yyyy jahr année annee año ano anno jaar rok år vuosi yıl год 年 년",
    "month mo mon monat mois mes mês mese maand miesiąc månad kuukausi ay месяц 月 월",
    "day dy dd tag jour día dia giorno dag dzień päivä gün день 日 일",
    "hour hr hh stunde heure hora ora uur godzina saat час 時 时 시",
    "minute min mn minuto minuut minuta dakika минута 分 분",
    "second sec ss sekunde seconde segundo секунда 秒 초",
];

/// The columns of a year, month and day, with any hour, minute and second, and the step that makes a date of them.
pub(super) fn from_parts(table: &Table) -> Option<(Vec<usize>, String)> {
    let named: Vec<String> = table.names().iter().map(|name| words(name).concat()).collect();
    let find = |spellings: &str| named.iter().position(|name| spellings.split(' ').any(|spelling| spelling == name));
    // Only a month may be a word. A `day` of weekdays, or a `min` of temperatures, is no part.
    let is_part = |part: usize, position: usize| {
        let most = [9999, 12, 31, 24, 59, 59][part];
        let mut filled = table.columns()[position].cells().take(500).filter(|cell| !cell.is_blank());
        part == 1
            || filled.all(|cell| cell.number().and_then(|it| it.whole()).is_some_and(|it| (0..=most).contains(&it)))
    };
    let parts = PARTS.iter().enumerate().map_while(|(part, spellings)| find(spellings).filter(|at| is_part(part, *at)));
    let parts = Some(parts.collect::<Vec<_>>()).filter(|parts| parts.len() >= 3)?;
    let cells: Vec<String> = parts.iter().map(|part| cell(&table.names()[*part])).collect();
    let step = format!("AddColumn {} (DateFromParts {})", quote(&free_name(table, "date")), cells.join(" "));
    Some((parts, step))
}

/// The step that turns headers which are dates into a column, that column's name, and what it holds.
pub(super) fn unpivot(table: &Table, reader: &DateReader) -> Option<(String, String, Look)> {
    let look = |name: &str| if name.contains(char::is_numeric) { reader.survey("", &vec![name]) } else { Look::Other };
    // The dates stand last, after the columns that say what each row is.
    let last = Some(look(table.names().last()?)).filter(|look| matches!(look, Look::Dates | Look::Months { .. }))?;
    let kept: Vec<String> = table.names().iter().filter(|name| look(name) != last).map(|name| quote(name)).collect();
    let [name, value] = ["date", "value"].map(|name| free_name(table, name));
    let step = format!("Unpivot Keep: {} Name: {} Value: {}", one_or_array(&kept), quote(&name), quote(&value));
    (table.names().len() - kept.len() >= 2).then_some((step, name, last))
}

/// `wanted`, or that with a number if the table has it in any letter case.
fn free_name(table: &Table, wanted: &str) -> String {
    let names: Vec<String> =
        table.names().iter().map(|name| name.trim().to_lowercase()).chain([wanted.into()]).collect();
    unique_names(&names)[table.names().len()].to_string()
}
