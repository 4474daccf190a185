//! The three kinds of date, zones, locales and calendar arithmetic.

mod arithmetic;
pub mod calendar;
mod datetime;
mod datetimes;
pub mod digits;
pub mod duration;
mod iso;
mod locale;
mod other_calendars;
mod placing;
mod template;
mod unknown_name;
mod workdays;
mod zone;

pub use arithmetic::{Starts, Unit};
pub(crate) use datetime::Slot;
pub use datetime::{DateTime, Kind};
pub use datetimes::DateTimes;
pub use duration::period::Period;
pub use locale::{Locale, Names, Numerals, Order, Style};
pub use other_calendars::Calendar;
pub use placing::PlaceError;
pub(crate) use template::DigitTemplate;
pub use unknown_name::UnknownName;
pub(crate) use unknown_name::choose;
pub use workdays::{WorkingHours, Workweek};
pub(crate) use zone::abbreviations::{self, Abbreviation};
pub use zone::{Disambiguation, Offset, Zone};
