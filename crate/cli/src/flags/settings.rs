use clap::Args;
use datewright_core::run::{Host, Settings};

use crate::report::wrong_usage;

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct RunSettings {
    /// Pin the clock, as in 2024-01-31T09:00:00Z
    #[arg(long, value_name = "ISO")]
    now: Option<String>,
    /// Show instants in this zone [default: as written]
    #[arg(long, value_name = "IANA", allow_hyphen_values = true)]
    zone: Option<String>,
    /// The language of names, and the order of dates where the data proves none
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
}

impl RunSettings {
    pub fn resolve(&self, host: &dyn Host) -> Settings {
        Settings::parse(self.now.as_deref(), self.zone.as_deref(), self.locale.as_deref(), host)
            .unwrap_or_else(|message| wrong_usage(&message))
    }
}
