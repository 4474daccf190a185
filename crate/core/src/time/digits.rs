//! Decimal digits without `core::fmt`, which costs more than the rest of writing a date.

const PAIRS: [[u8; 2]; 128] = {
    let mut pairs = [[b'0'; 2]; 128];
    let mut number = 0;
    while number < 100 {
        pairs[number] = [b'0' + number as u8 / 10, b'0' + number as u8 % 10];
        number += 1;
    }
    pairs
};

/// The two digits of a number under 100.
#[inline]
pub fn pair(number: u32) -> [u8; 2] {
    PAIRS[number as usize % PAIRS.len()]
}

/// Appends `number`, filled on the left with `fill` to at least `width` characters.
pub fn push(out: &mut Vec<u8>, mut number: u64, width: usize, fill: u8) {
    let mut digits = [0; 20];
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    out.resize(out.len() + width.saturating_sub(digits.len() - start), fill);
    out.extend_from_slice(&digits[start..]);
}

/// The digits of a number under 100,000,000 at the start of a block, and how many they are.
#[inline(always)]
pub fn leading(number: u32) -> ([u8; 8], usize) {
    // Each step halves the pieces: 407 is 0000 0407, then 00 00 04 07, then the bytes 0 0 0 0 0 4 0 7.
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - 10 * tens) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    (((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes(), 8 - zeros as usize)
}

/// The nine digits of a fraction of a second.
#[inline]
pub fn fraction(nanos: u32) -> [u8; 9] {
    let ([a, b], [c, d]) = (pair(nanos / 10_000_000), pair(nanos / 100_000 % 100));
    let ([e, f], [g, h]) = (pair(nanos / 1000 % 100), pair(nanos / 10 % 100));
    [a, b, c, d, e, f, g, h, b'0' + (nanos % 10) as u8]
}

/// How many decimals are left without trailing zeros.
#[inline]
pub fn significant(decimals: &[u8]) -> usize {
    decimals.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1)
}
