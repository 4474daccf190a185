//! Runs generated calls to every step. `CALLS=100000` runs more of them, and `SEED=2` others.

#[path = "common/calls.rs"]
mod calls;
mod common;

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use datewright_core::steps::LIBRARY;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn no_call_panics_and_most_steps_get_to_succeed() {
    let mut state = setting("SEED", 1);
    let mut byte = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 56) as u8
    };
    let mut never_succeeded: BTreeSet<&str> = LIBRARY.steps().map(|step| step.name()).collect();
    let steps: Vec<&str> = LIBRARY.steps().map(|step| step.name()).collect();
    assert!(steps.len() <= 256, "a byte no longer reaches every step");
    let mut panicked = Vec::new();
    for step in (0..steps.len()).cycle().take(setting("CALLS", 1500) as usize) {
        let mut bytes = [(); 96].map(|()| byte());
        bytes[0] = step as u8;
        let script = calls::script_from(&bytes);
        let Ok(outcome) = catch_unwind(|| common::run(&script, Some(calls::DATA.as_bytes()), None, None)) else {
            panicked.extend(script.lines().last().map(str::to_owned));
            continue;
        };
        assert!(outcome.diagnostics.iter().all(|it| script.get(it.span.range()).is_some()), "{script}");
        if outcome.is_ok() {
            never_succeeded.remove(steps[step]);
        }
    }
    assert!(panicked.is_empty(), "{}", panicked.join("\n"));
    println!("never succeeded: {never_succeeded:?}");
    assert!(never_succeeded.len() * 5 < steps.len(), "too few calls get past their checks: {never_succeeded:?}");
}
