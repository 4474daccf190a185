/// Where the fields of a table end, row after row, each as the lowest one, two or four bytes of its offset.
///
/// A row's own offset gives the rest: in a row at 1000, whose lowest byte is 232, the byte 4 stands for 1028.
#[derive(Debug)]
pub(crate) struct Ends {
    /// With room after the last end, so that four bytes can be loaded for any.
    bytes: Vec<u8>,
    size: usize,
}

impl Ends {
    /// Room for `fields` ends of `size` bytes.
    pub fn new(fields: usize, size: usize) -> Self {
        Self { bytes: vec![0; fields * size + size_of::<u32>()], size }
    }

    /// How many bytes each end takes in rows of up to `row_bytes`.
    pub fn size_for(row_bytes: usize) -> usize {
        match row_bytes {
            ..=0xFF => 1,
            0x100..=0xFFFF => 2,
            _ => 4,
        }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Writes `ends` to a part of [`Self::bytes_mut`].
    pub fn pack(ends: &[u32], size: usize, room: &mut [u8]) {
        match size {
            1 => room.iter_mut().zip(ends).for_each(|(slot, end)| *slot = *end as u8),
            2 => {
                room.as_chunks_mut().0.iter_mut().zip(ends).for_each(|(slot, end)| *slot = (*end as u16).to_le_bytes())
            }
            _ => room.as_chunks_mut().0.iter_mut().zip(ends).for_each(|(slot, end)| *slot = end.to_le_bytes()),
        }
    }

    /// All the ends, if each is one byte.
    pub fn single_bytes(&self) -> Option<&[u8]> {
        (self.size == 1).then_some(&self.bytes)
    }

    /// Loads a byte of a field's end, only to bring it into the cache.
    #[inline(always)]
    pub fn touch(&self, field: usize) -> u8 {
        self.bytes[field * self.size]
    }

    /// Gives the end of a field, by its place among all fields and the offset of its row.
    #[inline(always)]
    pub fn reader(&self) -> impl Fn(usize, usize) -> usize + Copy {
        let (bytes, size, kept_bits) = (self.bytes.as_slice(), self.size, u32::MAX >> (32 - 8 * self.size));
        move |field, row_start| {
            let low_bits = bytes[field * size..].first_chunk().map_or(0, |four| u32::from_le_bytes(*four));
            row_start + (low_bits.wrapping_sub(row_start as u32) & kept_bits) as usize
        }
    }
}
