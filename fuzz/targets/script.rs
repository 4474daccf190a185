#![no_main]

use datewright_core::assist;

libfuzzer_sys::fuzz_target!(|script: &str| {
    assist::editor::highlight(script);
    assist::editor::check(script);
    let length = script.encode_utf16().count();
    for at in [length / 2, length] {
        assist::editor::complete(script, at, &["when".to_owned()]);
        assist::editor::hover(script, at);
    }
});
