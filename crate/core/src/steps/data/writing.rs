//! What the steps that write a table as text share.

use crate::pattern::Dialect;
use crate::steps::dates::writing::{pattern, warn_of_mixed_zones};
use crate::steps::prelude::*;
use crate::table::DateStyle;
use crate::time::Locale;

pub const DATE_TIME_FORMAT: Arg<Option<&str>> =
    arg::<&str>("DateTimeFormat", "A pattern for dates. Without one, they are ISO 8601.").optional();

pub fn date_style(args: &Args, format: Option<&str>, dialect: Dialect, locale: Option<Locale>) -> Result<DateStyle> {
    let format = format.map(|value| Located { value, parameter: DATE_TIME_FORMAT.into() });
    Ok(DateStyle::new(format.map(|format| pattern(args, format, dialect, locale)).transpose()?, None))
}

/// Warns of what `style` would hide or leave undone in `table`, and gives the page the table to show.
pub fn announce(call: &mut Call, table: &Table, style: &DateStyle) {
    table.named_columns().for_each(|(name, column)| warn_of_mixed_zones(call, style, &name, &column));
    let could_have_dates = |column: &Column| column.has_dates() || column.depth() > 0;
    if style.pattern().is_some() && !table.is_empty() && !table.columns().iter().any(could_have_dates) {
        let warning = Fault::new("no column holds dates, so DateTimeFormat changes nothing");
        call.warn(warning.hint("read them first, with ParseDates").about(DATE_TIME_FORMAT));
    }
    call.show(table, Some(style));
}

/// Output starts early only if it is sure to be completed. A value that the script built can be too long to write.
pub fn cannot_fail(table: &Table, dates: &DateStyle) -> bool {
    !dates.can_fail() && table.columns().iter().all(|column| !column.has_built_values())
}
