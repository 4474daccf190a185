/// Rising offsets into a text of any size, in four bytes each.
#[derive(Debug, Default)]
pub(crate) struct Offsets {
    low_bits: Vec<u32>,
    /// For each 4 GB, the first index whose offset is past it.
    wraps: Vec<usize>,
}

impl Offsets {
    /// `floors` gives, for each offset, one that is at most 4 GB before it. It is only read if `end` is that large.
    pub fn new(low_bits: Vec<u32>, end: usize, floors: impl Iterator<Item = usize>) -> Self {
        let mut wraps = Vec::new();
        for (index, (low, floor)) in low_bits.iter().zip(floors).enumerate().take_while(|_| end as u64 >> 32 > 0) {
            let offset = floor as u64 + u64::from(low.wrapping_sub(floor as u32));
            wraps.resize((offset >> 32) as usize, index);
        }
        Self { low_bits, wraps }
    }

    pub fn len(&self) -> usize {
        self.low_bits.len()
    }

    /// Whether each offset is just its low bits.
    pub fn are_small(&self) -> bool {
        self.wraps.is_empty()
    }

    pub fn low_bits(&self) -> &[u32] {
        &self.low_bits
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> usize {
        let high = if self.wraps.is_empty() { 0 } else { self.wraps.partition_point(|first| *first <= index) };
        ((high as u64) << 32 | u64::from(self.low_bits[index])) as usize
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn offsets_past_four_gigabytes_come_back() {
        let exact: [usize; 6] = [9, (1 << 32) - 1, 1 << 32, (1 << 32) + 9, (3 << 32) + 9, (3 << 32) + 10];
        let offsets = Offsets::new(exact.map(|offset| offset as u32).into(), 4 << 32, exact.iter().map(|it| it - 9));
        assert_eq!((0..offsets.len()).map(|index| offsets.get(index)).collect::<Vec<_>>(), exact);
    }
}
