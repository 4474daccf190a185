//! The settings that might settle each problem. An offered fix is a claim, so each is then tried on the cell.

use super::problem::Problem;
use crate::pattern::{Dialect, translate};
use crate::read::evidence::tally::{SIX_DIGITS, YEAR_LAST};
use crate::read::option_value::RangePart;
use crate::read::options::Setting;
use crate::read::reader::DateReader;
use crate::read::shape::text::digit_run;
use crate::time::{Abbreviation, Calendar, Disambiguation, Locale, Order, Zone};

const COUNTS: [&str; 11] =
    ["unix", "unixms", "unixus", "unixns", "filetime", "webkit", "cocoa", "ticks", "sas", "spss", "jde"];

/// Settings that are worth offering only if they give a date of our time.
pub fn long_shots(problem: Problem, text: &str) -> Vec<Setting> {
    let formats = |names: &[&str]| names.iter().map(|&name| Setting::Formats(name.to_owned())).collect::<Vec<_>>();
    match problem {
        Problem::Serial => formats(&["sasdate"]),
        Problem::SixDigits => formats(&["month", "jde"]),
        Problem::BareNumber | Problem::UnsupportedNumber(_) => {
            [formats(&["month"]), formats(&COUNTS), vec![Setting::Calendar(Calendar::Minguo)]].concat()
        }
        Problem::NotADate | Problem::YearDigits if digit_run(text) == 3 => {
            vec![Setting::Calendar(Calendar::Minguo)]
        }
        Problem::NotADate | Problem::Unexpected(_) if text.len() < 20 && text.contains(['Q', 'q', 'W', 'M', 'T']) => {
            formats(&["quarter", "week", "month"])
        }
        Problem::NoSuchDay { year: 1300..1500 | 2400..2700, .. } => {
            Calendar::ALL[1..].iter().map(|&it| Setting::Calendar(it)).collect()
        }
        _ => Vec::new(),
    }
}

impl DateReader {
    pub(super) fn usual_choices(&self, problem: Problem, text: &str) -> Vec<Setting> {
        let named = |name: &str| Setting::Formats(name.to_owned());
        let format = |id| Setting::Formats(self.planner().formats.name(id));
        let calendars = |calendars: &[Calendar]| calendars.iter().map(|&it| Setting::Calendar(it)).collect();
        let parts = RangePart::ALL.map(Setting::Range);
        let now = self.options().now;
        match problem {
            Problem::Order(orders) | Problem::ThinProof { orders, .. } => {
                Order::ALL.into_iter().filter(|&order| orders >> order as u8 & 1 == 1).map(Setting::Order).collect()
            }
            Problem::SixDigits => Order::ALL.map(Setting::Order).into(),
            Problem::Contradicts(order, own) => self.better_orders(Some(order)).chain([format(own)]).take(1).collect(),
            Problem::NoSuchDay { .. } | Problem::NoSuchMonth(_) => self.better_orders(None).collect(),
            // Every year in the past, or every year in this century.
            Problem::Century => {
                [now.year().max(1999), now.year() / 100 * 100 + 99].map(Setting::TwoDigitYearMax).into()
            }
            Problem::Serial => ["excel", "excel1904", "shortordinal"].map(named).into(),
            Problem::HourOrUnix(hours) => vec![named("unix"), format(hours)],
            Problem::Language => {
                let other = if text.to_lowercase().contains("srp") { "cs" } else { "pl" };
                [other, "hr"].into_iter().filter_map(|tag| Locale::parse(tag).ok()).map(Setting::Locale).collect()
            }
            Problem::Abbreviation(letters) => {
                let known = text.get(letters.range()).and_then(Abbreviation::find);
                let meanings = || known.into_iter().flat_map(|known| known.meanings);
                let named_zones = meanings().filter_map(|(_, name)| Zone::named(name));
                let offsets = meanings().filter_map(|&(minutes, _)| Zone::fixed(i32::from(minutes) * 60));
                named_zones.chain(self.options().zone).chain(offsets).map(Setting::SourceZone).collect()
            }
            Problem::StandardInSummer(zone, offset) => {
                [Some(zone), Zone::fixed(offset)].into_iter().flatten().map(Setting::SourceZone).collect()
            }
            Problem::Repeated(_) | Problem::Skipped(_) => Disambiguation::ALL.map(Setting::Disambiguation).into(),
            Problem::TwoDates => parts.into(),
            Problem::OffsetOrRange(own) => parts.into_iter().chain([format(own)]).collect(),
            Problem::BuddhistYear(_) => calendars(&[Calendar::Buddhist, Calendar::Gregorian]),
            Problem::PersianOrHijriYear(_) => calendars(&[Calendar::Persian, Calendar::Hijri, Calendar::Gregorian]),
            Problem::Swapped => vec![Setting::Swapped(true), Setting::Swapped(false)],
            Problem::RareSpelling { .. } | Problem::FarYear(_) => vec![Setting::Years([1, 9999])],
            Problem::CutShort(own)
            | Problem::OffsetOrDays(own)
            | Problem::UnsupportedNumber(own)
            | Problem::NoDay(own @ 1..) => vec![format(own)],
            // `Mar-21` is a month and a year at least as often as a month and a day.
            Problem::NoYear => {
                let numeric = ["MM/yy", "MM-yy"].map(|it| translate(it, Dialect::Dotnet, self.options().dialect).ok());
                let months = ["month".to_owned()].into_iter().chain(numeric.into_iter().flatten());
                months.map(Setting::Formats).chain([Setting::NotAfter(now.date())]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The orders that every date of the column fits, unless `present` suits most of them. One typo is no reason to change it.
    fn better_orders(&self, present: Option<Order>) -> impl Iterator<Item = Setting> {
        let evidence = self.evidence();
        let count = move |test: &dyn Fn(u8) -> bool| {
            (0..=SIX_DIGITS).map(|group| evidence.tally(group).count(test)).sum::<usize>()
        };
        let misfits = move |orders: u8| count(&|fits| fits & 7 != 0 && fits & orders == 0);
        let proofs = move |orders: u8| count(&|fits| fits & orders != 0 && fits & YEAR_LAST != YEAR_LAST);
        let present = present.or(self.options().order).map_or(YEAR_LAST, |order| 1 << order as u8);
        let is_poor = misfits(present) > proofs(present);
        Order::ALL.into_iter().filter(move |&order| is_poor && misfits(1 << order as u8) == 0).map(Setting::Order)
    }
}
