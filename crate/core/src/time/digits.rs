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

/// Appends a number of at most eight digits, with no branch on how many it has.
#[inline(always)]
pub fn push_up_to_eight(out: &mut Vec<u8>, number: u32) {
    let two = |number: u32, place: u32| u64::from(u16::from_le_bytes(pair(number))) << (16 * place);
    let (high, low) = (number / 10_000, number % 10_000);
    let padded = two(high / 100, 0) | two(high % 100, 1) | two(low / 100, 2) | two(low % 100, 3);
    // `00000517` differs from `0000000?` first in its sixth byte.
    let zeros = (padded ^ u64::from_le_bytes(*b"0000000?")).trailing_zeros() as usize / 8;
    out.extend_from_slice(&(padded >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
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

#[cfg(test)]
mod tests {
    #[test]
    fn short_numbers_are_written_as_std_writes_them() {
        for number in
            (0..1100).chain((0..8).map(|power| 10u32.pow(power))).chain((0..100_000_000).rev().step_by(99_991))
        {
            let mut out = b"x".to_vec();
            super::push_up_to_eight(&mut out, number);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
