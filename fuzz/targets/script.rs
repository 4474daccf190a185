#![no_main]

use datewright_core::assist;

libfuzzer_sys::fuzz_target!(|script: &str| {
    assist::highlight(script);
    assist::check(script);
    let length = script.encode_utf16().count();
    for at in [length / 2, length] {
        assist::complete(script, at, &["when".to_owned()]);
        assist::hover(script, at);
    }
});
