//! Steps that bring in columns from another table.

use super::columns::TakenNames;
use super::ordering::timeline;
use crate::run::check_items;
use crate::steps::dates::reading::dates_of;
use crate::steps::prelude::*;
use crate::table::Rows;
use crate::table::ops::join::{Direction, KeyPair, Matches, as_of};
use crate::table::ops::series::Timeline;
use crate::time::{Kind, Period};

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    All,
    Matched,
    Unmatched,
}

choices!(JoinKinds = "JoinKind" as Keep { "Left" => Keep::All, "Inner" => Keep::Matched, "Anti" => Keep::Unmatched });
choices!(Directions = "Direction" as Direction {
    "Backward" => Direction::Backward,
    "Forward" => Direction::Forward,
    "Nearest" => Direction::Nearest,
});

/// Names, or pairs of them as an entity.
type Names<'a> = ByColumn<Vec<ColumnName<'a>>>;

const OTHER: Arg<Table> = arg("Other", "The table to look in.");
const COLUMNS: Arg<Option<Names>> = arg(
    "Columns",
    "Which of Other's columns to add: names, or (new: 'theirs'). Left out, all but the key. A name that is taken gets a \
     number, as in price_2.",
)
.optional()
.named();
const MANY: Arg<bool> =
    arg("Many", "Whether Other may repeat a key, which gives a row for each match.").or("false").named();
const TIME: Arg<Names> = arg("On", "The column of dates: a name, or (ours: 'theirs').").named();

pub static STEPS: &[Step] = &[
    step! {
        "Join",
        "Adds the columns of Other's row that has the same key. Text matches the number or date that it spells, and a \
         blank matches nothing.",
        (
            table: TABLE,
            other: OTHER,
            on: arg::<Names>("On", "The key: a name, an array of names, or (ours: 'theirs').").named(),
            keep: arg::<JoinKinds>("Kind", "Left keeps every row, Inner those that match, and Anti those that do not.")
                .or("'Left'")
                .named(),
            columns: COLUMNS,
            many: MANY,
        ) -> Type::Table,
        whole |call| Tables { call, ours: &table, theirs: &other }.join(&on, keep, columns, many).map(Value::from),
    }
    .full_build_only()
    .keywords("merge, look up, lookup, vlookup, match")
    .example(
        "[(from: 'LHR')] | Join [(code: 'LHR' zone: 'Europe/London')] On: (from: 'code') | ToCSV",
        "from,zone\nLHR,Europe/London",
    ),
    step! {
        "JoinAsOf",
        "Adds the columns of Other's row that is nearest in time. Of its rows at one time, Backward takes the last and \
         Forward the first; Nearest prefers the earlier.",
        (
            table: TABLE,
            other: OTHER,
            on: TIME,
            by: arg::<Names>("By", "A key that must be the same, as for Join.").optional().named(),
            direction: arg::<Directions>("Direction", "At or before the row's time, at or after it, or either.")
                .or("'Backward'")
                .named(),
            within: arg::<Period>("Within", "The furthest that it may be, such as '5m'.").optional().named(),
            columns: COLUMNS,
        ) -> Type::Table,
        whole |call| {
            let tables = Tables { call, ours: &table, theirs: &other };
            tables.join_as_of(&on, by, direction, within, columns).map(Value::from)
        },
    }
    .full_build_only()
    .keywords("merge_asof, latest earlier, nearest, exchange rate, price at the time")
    .example(
        "[(day: 2024-05-04)] | JoinAsOf [(day: 2024-05-03 rate: 1.07), (day: 2024-05-06 rate: 1.08)] On: 'day' | ToCSV",
        "day,rate\n2024-05-04,1.07",
    ),
];

/// A column of ours, and the column of theirs that it is matched with.
type Pair<'a> = (ColumnName<'a>, ColumnName<'a>);

fn pairs<'a>(names: &'a Names) -> Vec<Pair<'a>> {
    match names {
        ByColumn::All(shared) => shared.iter().map(|name| (*name, *name)).collect(),
        ByColumn::Each(pairs) => {
            let each = pairs.iter().flat_map(|(ours, theirs)| theirs.iter().map(move |theirs| (ours, *theirs)));
            each.map(|(text, theirs)| (ColumnName { text, ..theirs }, theirs)).collect()
        }
    }
}

/// Both tables have lines, so a fault must say which it means.
fn in_other(fault: Fault) -> Fault {
    let fault = fault.on(|| "in Other".into());
    if fault.message().starts_with("in Other") { fault } else { fault.hint("this is in Other") }
}

struct Tables<'a, 's, 'r> {
    call: &'a Call<'s, 'r>,
    ours: &'a Table,
    theirs: &'a Table,
}

impl Tables<'_, '_, '_> {
    fn join(&self, on: &Names, keep: Keep, columns: Option<Names>, many: bool) -> Result<Table> {
        let key = pairs(on);
        if self.ours.is_void() {
            return Ok(self.ours.clone());
        }
        if key.is_empty() {
            return Err(Fault::new("On names no column"));
        }
        let matches = self.matches(&key)?;
        let is_matched = |row: &u32| matches.ours[*row as usize] != Rows::GAP;
        let all_rows = 0..self.ours.len() as u32;
        if keep == Keep::Unmatched {
            return Ok(self.ours.pick(all_rows.filter(|row| !is_matched(row)).collect()));
        }
        let has_repeats = matches.theirs.count() < self.theirs.len();
        if has_repeats && !many {
            self.refuse_repeats(&key, &matches)?;
        }
        let consequence = if keep == Keep::All { "the new cells are blank" } else { "dropped" };
        self.warn_of_unmatched(&matches.ours, &key, consequence)?;
        let added = self.added_columns(columns, &key)?;
        if keep == Keep::All && !(many && has_repeats) {
            // With no repeats, each of their rows is the group of its own number.
            let firsts = if has_repeats { added.pick(matches.theirs.first_rows) } else { added };
            return Ok(side_by_side(self.ours.clone(), &firsts.pick(matches.ours)));
        }
        let members = matches.theirs.rows_where(|_| true);
        let partners = |row: u32| match matches.ours[row as usize] {
            Rows::GAP if keep == Keep::All => &[Rows::GAP][..],
            Rows::GAP => &[],
            group => members.group(group as usize),
        };
        check_items(all_rows.clone().map(|row| partners(row).len() as u64).sum()).map_err(|fault| fault.about(MANY))?;
        let (ours, theirs) = all_rows.flat_map(|row| partners(row).iter().map(move |partner| (row, *partner))).unzip();
        Ok(side_by_side(self.ours.pick(ours), &added.pick(theirs)))
    }

    fn join_as_of(
        &self,
        on: &Names,
        by: Option<Names>,
        direction: Direction,
        within: Option<Period>,
        columns: Option<Names>,
    ) -> Result<Table> {
        let [time] = pairs(on)[..] else {
            return Err(Fault::new("On must name one column of dates").hint("other keys go in By").about(TIME));
        };
        if self.ours.is_void() {
            return Ok(self.ours.clone());
        }
        let mut key = by.as_ref().map(pairs).unwrap_or_default();
        let (ours, theirs) = self.timelines(time)?;
        let rows = as_of(&self.matches(&key)?, &ours, &theirs, direction, within);
        self.warn_of_unmatched(&rows, &[&key[..], &[time]].concat(), "the new cells are blank")?;
        // Under a name of its own, their time says which row was found.
        key.extend(crate::table::same_name(time.0.text, time.1.text).then_some(time));
        Ok(side_by_side(self.ours.clone(), &self.added_columns(columns, &key)?.pick(rows)))
    }

    fn timelines(&self, (our_name, their_name): Pair) -> Result<(Timeline, Timeline)> {
        let ours = timeline(self.call, self.ours, our_name)?;
        let theirs = timeline(self.call, self.theirs, their_name).map_err(in_other)?;
        match (ours.kinds.instant, theirs.kinds.instant) {
            (Some(_), None) if theirs.kinds.local.is_some() => Err(one_has_offsets(our_name, their_name)),
            (None, Some(_)) if ours.kinds.local.is_some() => Err(one_has_offsets(our_name, their_name)),
            (Some(_), None) => Ok((ours.by_wall_clock(), theirs)),
            (None, Some(_)) => Ok((ours, theirs.by_wall_clock())),
            _ => Ok((ours, theirs)),
        }
    }

    fn matches(&self, key: &[Pair]) -> Result<Matches> {
        let columns = key.iter().map(|pair| self.key_columns(*pair)).collect::<Result<Vec<_>>>()?;
        Ok(Matches::find(&columns, self.ours.len(), self.theirs.len()))
    }

    /// If either column holds dates, both are read as dates.
    fn key_columns(&self, (our_name, their_name): Pair) -> Result<KeyPair> {
        let (our_position, their_position) =
            (our_name.position(self.ours)?, their_name.position(self.theirs).map_err(in_other)?);
        let (ours, theirs) = (self.ours.columns()[our_position].clone(), self.theirs.columns()[their_position].clone());
        if !ours.has_dates() && !theirs.has_dates() {
            return Ok(KeyPair { ours, theirs });
        }
        let ours = dates_of(self.call, self.ours, our_position)?;
        let theirs = dates_of(self.call, self.theirs, their_position).map_err(in_other)?;
        let has_offsets = |column: &Column| {
            column
                .cells()
                .find_map(|cell| if let Cell::Date(date) = cell { Some(date.kind() == Kind::Instant) } else { None })
        };
        match has_offsets(&ours).zip(has_offsets(&theirs)) {
            Some((left, right)) if left != right => {
                Err(one_has_offsets(our_name, their_name).hint("or match days, with DateOnly"))
            }
            _ => Ok(KeyPair { ours, theirs }),
        }
    }

    fn refuse_repeats(&self, key: &[Pair], matches: &Matches) -> Result<()> {
        let key = positions(self.theirs, &key.iter().map(|pair| pair.1).collect::<Vec<_>>())?;
        let first_of = |row: usize| matches.theirs.first_rows[matches.theirs.of_row[row] as usize] as usize;
        let has_key = |row: usize| key.iter().all(|position| !self.theirs.columns()[*position].cell(row).is_blank());
        let Some(row) = (0..self.theirs.len()).find(|row| first_of(*row) != *row && has_key(*row)) else {
            return Ok(());
        };
        let (text, first, second) =
            (key_text(self.theirs, &key, row), self.theirs.place(first_of(row)), self.theirs.place(row));
        let offer = Offer {
            title: "Give a row for each match".into(),
            parameter: MANY.into(),
            literal: "true".into(),
            preview: None,
        };
        Err(Fault::new(format!("Other has the key {text} twice, on {first} and {second}, which would multiply rows"))
            .hint("remove its repeats with Distinct or Summarize, or allow them with Many: true")
            .offer(offer))
    }

    /// `found` has a gap for each of our rows that has no match.
    fn warn_of_unmatched(&self, found: &[u32], key: &[Pair], consequence: &str) -> Result<()> {
        const SHOWN: usize = 3;
        let unmatched = || (0..found.len()).filter(|row| found[*row] == Rows::GAP);
        let (count, key) =
            (unmatched().count(), positions(self.ours, &key.iter().map(|pair| pair.0).collect::<Vec<_>>())?);
        let example = |row| format!("{} has {}", self.ours.place(row), key_text(self.ours, &key, row));
        let examples = unmatched().take(SHOWN).map(example).collect::<Vec<_>>().join(", ");
        let more = if count > SHOWN { format!(" and {} more", count - SHOWN) } else { String::new() };
        if count > 0 {
            let total = found.len();
            self.call.warn(Fault::new(format!(
                "no match in Other for {count} of {total} rows ({consequence}): {examples}{more}"
            )));
        }
        Ok(())
    }

    /// Their columns that are asked for, or else all but the key.
    fn added_columns(&self, asked: Option<Names>, key: &[Pair]) -> Result<Table> {
        let theirs = self.theirs;
        let added = match &asked {
            None => {
                positions(theirs, &key.iter().map(|pair| pair.1).collect::<Vec<_>>()).map(|key| theirs.without(&key))
            }
            Some(ByColumn::All(names)) => {
                positions(theirs, names).map(|kept| theirs.with_columns(theirs.columns_at(&kept)))
            }
            Some(renamed) => {
                let column = |(new, old): Pair| Ok((new.text.into(), theirs.columns()[old.position(theirs)?].clone()));
                pairs(renamed).into_iter().map(column).collect::<Result<Vec<_>>>().map(|kept| theirs.with_columns(kept))
            }
        };
        added.map_err(in_other)
    }
}

fn one_has_offsets(ours: ColumnName, theirs: ColumnName) -> Fault {
    let (our_name, their_name) = (ours.text, theirs.text);
    Fault::new(format!(
        "only one of column '{our_name}' and Other's '{their_name}' has offsets, so they cannot be compared"
    ))
    .hint("say where the other was written, with SourceZone in ParseDates")
    .about(ours.parameter)
}

fn key_text(table: &Table, key: &[usize], row: usize) -> String {
    let part = |position: &usize| match table.columns()[*position].cell(row) {
        cell if cell.is_blank() => "a blank".into(),
        cell => Cell::Text(&cell.to_string()).describe(),
    };
    key.iter().map(part).collect::<Vec<_>>().join(" + ")
}

fn side_by_side(ours: Table, added: &Table) -> Table {
    let mut taken = TakenNames::of(&ours);
    ours.with_columns(
        ours.named_columns().chain(added.named_columns().map(|(name, column)| (taken.claim(&name), column))),
    )
}
