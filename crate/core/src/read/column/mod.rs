//! A whole column: what its cells show about each other, and what follows from that.

pub mod evidence;
pub mod passes;
pub mod single;
pub mod survey;
pub mod values;
