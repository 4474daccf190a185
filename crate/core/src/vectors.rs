//! Instructions that an x86 processor may lack, chosen as the program runs so that one build suits every machine.

use wide::u8x16;

/// Runs `work` as compiled for the best instructions that this processor has.
///
/// Only code that is inlined gains, so mark the closure, and what it calls for each cell, `#[inline(always)]`.
/// It is a call of its own, as a browser optimises a function only for its later calls.
#[inline(never)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if has!("avx2") && has!("bmi1") && has!("popcnt") {
            // SAFETY: the processor has each of these.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// For each vector, the bytes that its `places` name. A place of 0x80 gives zero.
#[inline(always)]
pub fn shuffle<const N: usize>(mut vectors: [u8x16; N], places: [u8x16; N]) -> [u8x16; N] {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("ssse3") {
        use wide::bytemuck::cast;
        for (bytes, places) in vectors.iter_mut().zip(places) {
            // SAFETY: the processor has SSSE3.
            *bytes = cast(unsafe { std::arch::x86_64::_mm_shuffle_epi8(cast(*bytes), cast(places)) });
        }
        return vectors;
    }
    for (bytes, places) in vectors.iter_mut().zip(places) {
        *bytes = bytes.shuffle_zeroing(places);
    }
    vectors
}

/// Starts to bring an item into the cache, and does not wait for it. WebAssembly has no way to.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(items: &[T], place: usize) {
    // SAFETY: every x86-64 processor has this instruction, which reads nothing and so takes any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(place).cast());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn every_processor_shuffles_alike(bytes: [u8; 16], places in prop::array::uniform16(0..17u8)) {
            let (bytes, places) = (u8x16::from_array(bytes), places.map(|place| if place == 16 { 0x80 } else { place }));
            let places = u8x16::from_array(places);
            prop_assert_eq!(accelerated(|| shuffle([bytes], [places])), [bytes.shuffle_zeroing(places)]);
        }
    }
}
