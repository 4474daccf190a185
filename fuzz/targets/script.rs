#![no_main]

#[path = "../../crate/core/tests/common/calls.rs"]
mod calls;
#[path = "../../crate/core/tests/common/mod.rs"]
mod common;

use datewright_core::assist::editor;

fn edit(script: &str) {
    editor::highlight(script);
    editor::check(script);
    let length = script.encode_utf16().count();
    for at in [length / 2, length] {
        editor::complete(script, at, &["when".to_owned()]);
        editor::hover(script, at);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        // Any text could be an endless loop, so it is only edited.
        [b'#', text @ ..] => edit(&String::from_utf8_lossy(text)),
        _ => {
            let script = calls::script_from(bytes);
            for diagnostic in common::run(&script, Some(calls::DATA.as_bytes()), None, None).diagnostics {
                assert!(script.get(diagnostic.span.range()).is_some(), "{script}");
            }
        }
    }
});
