use std::cell::RefCell;
use std::sync::Arc;

use bumpalo::Bump;
use foldhash::HashMap;

use crate::read::words::lookup::month_number;
use crate::read::{Cells, DateReader, Flag, Naming, ReadOptions, State, parse_iso};
use crate::run::fault::{Fault, Result};
use crate::run::host::Settings;
use crate::run::limits::check_length;
use crate::syntax::Span;
use crate::table::{Cell, shown_in};
use crate::time::{DateTime, Zone};

/// One thread's working state in a run.
pub struct Context {
    pub settings: Settings,
    default_options: Arc<ReadOptions>,
    /// Readers learn the shapes that they meet, so each thread has its own.
    readers: RefCell<Vec<(Arc<ReadOptions>, Cells)>>,
    zones: Recall<Option<Zone>>,
    months: Recall<Option<u32>>,
    buffer: RefCell<Vec<u8>>,
    warnings: RefCell<Vec<Fault>>,
}

/// What some names meant, as a column repeats a few that are slow to look up.
#[derive(Default)]
struct Recall<T>(RefCell<HashMap<Box<str>, T>>);

impl<T: Copy> Recall<T> {
    fn get(&self, name: &str, look_up: impl FnOnce() -> T) -> T {
        const KEPT: usize = 1000;
        let mut known = self.0.borrow_mut();
        known.get(name).copied().unwrap_or_else(|| {
            let meaning = look_up();
            if known.len() < KEPT {
                known.insert(name.into(), meaning);
            }
            meaning
        })
    }
}

impl Settings {
    /// How dates are read where a step says nothing more.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { locale: self.locale, zone: self.zone, ..ReadOptions::new(self.now) }
    }
}

impl Context {
    pub fn new(settings: Settings) -> Self {
        let default_options = Arc::new(settings.read_options());
        Self {
            settings,
            default_options,
            readers: RefCell::default(),
            zones: Recall::default(),
            months: Recall::default(),
            buffer: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    /// Lends a reader for `options`, or else for the run's settings. The options' patterns must be known to compile.
    pub fn with_reader<T>(&self, options: Option<&Arc<ReadOptions>>, read: impl FnOnce(&mut Cells) -> T) -> T {
        const KEPT: usize = 32;
        let (options, mut readers) = (options.unwrap_or(&self.default_options), self.readers.borrow_mut());
        let known = readers.iter().position(|(known, _)| Arc::ptr_eq(known, options));
        if known.is_none() {
            readers.truncate(KEPT);
            readers.insert(0, (options.clone(), DateReader::new(options).expect("the patterns were checked").cells()));
        }
        read(&mut readers[known.unwrap_or(0)].1)
    }

    /// One text as a date, or `Null` if it is empty.
    pub fn read_date(&self, text: &str) -> Result<Cell<'static>> {
        let date = self
            .with_reader(None, |reader| reader.read(text))
            .map_err(|flag| Fault::unread(text, &flag, "ParseDates"))?;
        date.map_or(Ok(Cell::Null), |date| self.in_run_zone(date).map(Cell::Date))
    }

    pub(crate) fn zone(&self, name: &str) -> Result<Zone> {
        let explained = || Zone::parse(name).map_err(|error| Fault::unknown(name, &error));
        self.zones.get(name, || Zone::parse(name).ok()).map_or_else(explained, Ok)
    }

    /// The month, from 1, that a name means in any language.
    pub fn month(&self, name: &str) -> Option<u32> {
        self.months.get(name, || month_number(name, self.settings.locale))
    }

    /// An instant as the run shows it.
    pub fn in_run_zone(&self, date: DateTime) -> Result<DateTime> {
        Ok(shown_in(self.settings.zone, date)?)
    }

    #[inline]
    pub(crate) fn write<'a>(
        &self,
        arena: &'a Bump,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<Cell<'a>> {
        let mut buffer = self.buffer.borrow_mut();
        buffer.clear();
        write(&mut buffer)?;
        // An arena grows by doubling.
        check_length(buffer.len().saturating_add(arena.allocated_bytes() / 2))?;
        Ok(Cell::Text(arena.alloc_str(simdutf8::basic::from_utf8(&buffer).expect("a writer split a character"))))
    }

    /// Adds a warning, unless that place in the script has given it, or many others, already.
    pub(crate) fn warn(&self, warning: Fault) {
        const AT_ONE_PLACE: usize = 10;
        const IN_ALL: usize = 200;
        let mut warnings = self.warnings.borrow_mut();
        let here = || warnings.iter().filter(|earlier| earlier.span() == warning.span());
        if warnings.len() < IN_ALL
            && here().count() < AT_ONE_PLACE
            && !here().any(|earlier| earlier.message() == warning.message())
        {
            warnings.push(warning);
        }
    }

    pub(crate) fn has_warned_at(&self, span: Span) -> bool {
        self.warnings.borrow().iter().any(|warning| warning.span() == span)
    }

    pub(crate) fn take_warnings(&self) -> Vec<Fault> {
        self.warnings.take()
    }
}

/// Why a cell is flagged, with its readings if it has several.
pub fn reason(flag: &Flag) -> String {
    let readings: Vec<String> = flag.readings.iter().map(|reading| reading.value.to_string()).collect();
    if readings.is_empty() { flag.reason.to_string() } else { format!("{}: {}", flag.reason, readings.join(" or ")) }
}

impl Fault {
    /// One text is no date. `step` is the one that takes the option which would help.
    pub fn unread(text: &str, flag: &Flag, step: &str) -> Self {
        let verdict = if flag.state == State::Ambiguous { "is ambiguous" } else { "is not a date" };
        let fault = Self::new(format!("{} {verdict} ({})", Cell::Text(text).describe(), reason(flag)));
        let fault =
            flag.hint(Naming::Script).into_iter().fold(fault, |fault, hint| fault.hint(format!("in {step}, {hint}")));
        if flag.state == State::Ambiguous {
            fault.hint("ParseDates reads a whole column, whose other cells may settle it")
        } else {
            fault
        }
    }
}

/// A date literal, or the reason that it is none.
pub(crate) fn read_iso(text: &str, context: &Context) -> Result<DateTime> {
    let explain = || context.read_date(text).err().unwrap_or_else(|| Fault::new(format!("{text} is not a date")));
    context.in_run_zone(parse_iso(text).ok_or_else(explain)?)
}
