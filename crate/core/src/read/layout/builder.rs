//! Gathers what the tokens matched into a layout.

use super::fields::{ByteSpan, Clock, Layout, Pair, YearForm, ZoneText};
use super::zone_text::ZoneMatch;
use crate::pattern::token::NumberToken;
use crate::pattern::{Field, Reign};
use crate::read::evidence::gathered::sign;
use crate::read::words::lookup::MonthName;

#[derive(Default)]
pub struct Builder {
    pub layout: Layout,
    /// The places of the year's digits, from its last.
    year_digits: [Option<u8>; 4],
    pub hour: Option<Field>,
    has_minute: bool,
    has_second: bool,
    pub period: Option<Clock>,
    pub era: Option<Reign>,
}

impl Builder {
    pub fn number(&mut self, number: NumberToken, span: ByteSpan) {
        let year_places = match (number.field, number.last) {
            (Field::Year, last) => 0..last.unwrap_or(4),
            (Field::Hundreds, _) => 2..4,
            (Field::Thousands, _) => 3..4,
            _ => 0..0,
        };
        if year_places.clone().any(|place| self.year_digits[usize::from(place)].is_none()) {
            let has_some = year_places.clone().any(|place| self.year_digits[usize::from(place)].is_some());
            for place in year_places.clone() {
                self.year_digits[usize::from(place)].get_or_insert(span.place_from_end(place - year_places.start));
            }
            self.require_leading_zeros(span, year_places.len() as u8);
            self.layout.extras.extend(has_some.then_some((number, span)));
            return;
        }
        let layout = &mut self.layout;
        let is_first = |seen: &mut bool| !std::mem::replace(seen, true);
        let pair = match number.field {
            Field::Month if is_first(&mut layout.has_month) => &mut layout.month,
            Field::Day if is_first(&mut layout.has_day) => &mut layout.day,
            Field::Minute if is_first(&mut self.has_minute) => &mut layout.minute,
            Field::Second if is_first(&mut self.has_second) => &mut layout.second,
            Field::OffsetMinutes => &mut layout.offset[1],
            field if field.is_hour() && self.hour.is_none() => {
                self.hour = Some(field);
                &mut layout.hour
            }
            _ => return layout.extras.push((number, span)),
        };
        *pair = span.into();
        self.require_leading_zeros(span, 2);
    }

    fn require_leading_zeros(&mut self, span: ByteSpan, digits: u8) {
        self.layout.fixed_digits.extend((digits..span.length).map(|back| (span.place_from_end(back), 0)));
    }

    pub fn constant(&mut self, field: Field, value: u8) {
        self.number(NumberToken { field, width: 1, fill: b'0', last: None }, ByteSpan::constant(value));
    }

    pub fn month(&mut self, name: MonthName) {
        self.constant(Field::Month, name.number);
        self.layout.croatian_month = name.croatian;
        self.layout.signs |= name.sign();
    }

    /// A numeric offset wins over a name beside it.
    pub fn zone(&mut self, found: &ZoneMatch) {
        self.layout.critical_zone = self.layout.critical_zone.or(found.critical_zone);
        if self.layout.zone == ZoneText::None || found.offset[0].length > 0 && self.layout.offset[0] == Pair::default()
        {
            self.layout.zone = found.zone;
            self.layout.offset = found.offset.map(Pair::from);
        }
    }

    pub fn fraction(&mut self, digits: ByteSpan) {
        let layout = &mut self.layout;
        *(if layout.fraction.length == 0 { &mut layout.fraction } else { &mut layout.other_fraction }) = digits;
    }

    pub fn finish(mut self) -> Layout {
        match self.period {
            Some(Clock::Noon) if self.hour.is_none() => self.constant(Field::Hour, 12),
            Some(Clock::Midnight) if self.hour.is_none() => self.constant(Field::Hour, 0),
            _ => {}
        }
        let layout = &mut self.layout;
        layout.clock = match (self.period, self.hour) {
            (_, None) => Clock::Hours24,

            (_, Some(Field::Hour1To24)) => Clock::Hours1To24,
            (Some(period), _) => period,
            (None, Some(Field::Hour)) => Clock::Hours24,
            (None, _) => Clock::Hours12,
        };
        layout.has_time = self.hour.is_some() || self.has_minute || self.has_second || layout.zone != ZoneText::None;
        if let [Some(ones), Some(tens), hundreds, thousands] = self.year_digits {
            layout.year = Pair([tens, ones]);
            let zero = Pair::default().0[0];
            layout.hundreds = Pair([thousands.unwrap_or(zero), hundreds.unwrap_or(zero)]);
            layout.year_form = match (self.era, hundreds, thousands) {
                (Some(era), ..) => YearForm::InEra(era),
                (None, Some(_), Some(_)) => YearForm::Full,
                (None, None, None) => YearForm::TwoDigits,
                _ => YearForm::ThreeDigits,
            };
        }
        let has_date =
            matches!(layout.year_form, YearForm::Full | YearForm::TwoDigits) && layout.has_month && layout.has_day;
        layout.is_plain = has_date
            && (layout.has_time || layout.fraction.length == 0)
            && layout.extras.is_empty()
            && layout.fixed_digits.is_empty()
            && layout.other_fraction.length == 0
            && layout.croatian_month.is_none()
            && layout.signs & sign::THAI == 0
            && layout.critical_zone.is_none();
        self.layout
    }
}
