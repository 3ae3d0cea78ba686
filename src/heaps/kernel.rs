//! The inner loops of the sparse-space method, compiled for each vector width and chosen at run time.

/// One bit for each heap of a block.
pub(super) type Lanes = [u64; WORDS];
pub(super) const WORDS: usize = 8;
pub(super) const BLOCK: usize = 64 * WORDS;
/// So few heaps are quicker to finish one by one.
const FEW_LANES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A vector width that this processor has: only [`Kernel::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kernel(Width);

impl Default for Kernel {
    fn default() -> Self {
        Kernel::available().pop().unwrap_or(Kernel(Width::Portable))
    }
}

impl Kernel {
    /// Narrowest first.
    pub fn available() -> Vec<Kernel> {
        let widths = [
            (Width::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Width::Avx2, is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")),
            #[cfg(target_arch = "x86_64")]
            (
                Width::Avx512,
                is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("popcnt"),
            ),
        ];
        widths.into_iter().filter(|width| width.1).map(|width| Kernel(width.0)).collect()
    }
}

/// Defines a method of [`Kernel`] whose one body is compiled once for each width.
macro_rules! vectorised {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block) => {
        impl Kernel {
            $(#[$doc])*
            #[inline]
            #[allow(unsafe_code)]
            pub fn $name(self, $($argument: $type),*) -> $result {
                fn portable($($argument: $type),*) -> $result $body
                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx2,popcnt")]
                fn avx2($($argument: $type),*) -> $result $body
                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx512f,avx512bw,popcnt")]
                fn avx512($($argument: $type),*) -> $result $body
                // SAFETY: a `Kernel` holds a width only if the processor was found to have it.
                match self.0 {
                    Width::Portable => portable($($argument),*),
                    #[cfg(target_arch = "x86_64")]
                    Width::Avx2 => unsafe { avx2($($argument),*) },
                    #[cfg(target_arch = "x86_64")]
                    Width::Avx512 => unsafe { avx512($($argument),*) },
                }
            }
        }
    };
}

#[inline(always)]
fn unite(lanes: &mut Lanes, row: &[u64], bit: usize) {
    let words: &[u64; WORDS + 1] = row[bit / 64..].first_chunk().expect("rows are padded");
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane |= words[index] >> (bit % 64) | words[index + 1] << 1 << (63 - bit % 64);
    }
}

/// The small parts of one value, as distances back from a block.
pub(super) struct Group {
    pub grundy: usize,
    /// Where each of the near ones starts in [`Shifted`].
    near: Vec<u32>,
    far: Vec<u32>,
}

/// The near end of a row, once for each shift within a byte, so that a block of it is a single load.
#[derive(Default)]
pub(super) struct Shifted {
    /// The greatest near distance, which is a multiple of the block.
    reach: usize,
    bytes: Vec<u8>,
}

impl Shifted {
    /// Shifting pays as far back as the distances lie closely.
    pub fn for_distances(mut distances: Vec<u32>) -> Shifted {
        distances.sort_unstable();
        let gain = |&(count, &distance): &(usize, &u32)| 48 * count as i64 - i64::from(distance);
        let reach =
            distances.iter().enumerate().max_by_key(gain).map_or(0, |(_, &distance)| distance as usize / BLOCK * BLOCK);
        Shifted { reach, bytes: vec![0; reach] }
    }

    /// No distance is less than a block.
    pub fn group(&self, grundy: usize, distances: Vec<u32>) -> Group {
        let (near, far): (Vec<u32>, _) = distances.into_iter().partition(|&distance| distance as usize <= self.reach);
        let place = |distance: u32| self.reach as u32 - distance;
        Group {
            grundy,
            near: near.into_iter().map(place).map(|bit| bit % 8 * (self.reach / 8) as u32 + bit / 8).collect(),
            far,
        }
    }
}

vectorised! {
    /// For each group, adds to `found[value ^ grundy]` the blocks of `row` that start its distances before bit `origin`.
    fn scatter(found: &mut [Lanes], row: &[u64], value: usize, origin: usize, groups: &[Group], shifted: &mut Shifted) -> () {
        let (length, start) = (shifted.reach / 8, origin - shifted.reach);
        for (shift, copy) in shifted.bytes.chunks_mut(length.max(1)).enumerate() {
            for (index, block) in copy.as_chunks_mut::<{ BLOCK / 8 }>().0.iter_mut().enumerate() {
                let mut lanes = [0; WORDS];
                unite(&mut lanes, row, start + index * BLOCK + shift);
                *block = bytemuck::cast(lanes.map(u64::to_le));
            }
        }
        for group in groups {
            let mut lanes = found[value ^ group.grundy];
            for &place in &group.near {
                unite_bytes(&mut lanes, &shifted.bytes[place as usize..]);
            }
            for &distance in &group.far {
                unite(&mut lanes, row, origin - distance as usize);
            }
            found[value ^ group.grundy] = lanes;
        }
    }
}

#[inline(always)]
fn unite_bytes(lanes: &mut Lanes, bytes: &[u8]) {
    let block: &[u8; BLOCK / 8] = bytes.first_chunk().expect("no distance is less than a block");
    for (lane, bytes) in lanes.iter_mut().zip(block.as_chunks().0) {
        *lane |= u64::from_le_bytes(*bytes);
    }
}

#[inline(always)]
fn clear_lanes(lanes: &Lanes) -> u32 {
    let mut count = 0;
    for word in lanes {
        count += word.count_zeros();
    }
    count
}

vectorised! {
    /// Adds such blocks to `lanes` for as long as that sets many more. Returns whether only a few lanes are left.
    fn cover(lanes: &mut Lanes, row: &[u64], origin: usize, distances: &[u32]) -> bool {
        let (mut so_far, mut missing) = (*lanes, clear_lanes(lanes));
        for batch in distances.chunks(32) {
            for &distance in batch {
                match origin - distance as usize {
                    bit if bit % 8 == 0 && cfg!(target_endian = "little") => unite_bytes(&mut so_far, &bytemuck::cast_slice(row)[bit / 8..]),
                    bit => unite(&mut so_far, row, bit),
                }
            }
            let before = std::mem::replace(&mut missing, clear_lanes(&so_far));
            if missing <= FEW_LANES || before - missing <= before / 16 {
                break;
            }
        }
        *lanes = so_far;
        missing <= FEW_LANES
    }
}

vectorised! {
    /// Sets each flag to one bit of its word.
    fn unpack(flags: &mut [bool], words: &[u32], bit: usize) -> () {
        for (flag, word) in flags.iter_mut().zip(words) {
            *flag = word & 1 << bit != 0;
        }
    }
}

vectorised! {
    /// Whether some `front[i] ^ back[back.len() - 1 - i]` is `target`. The two have the same length.
    fn has_pair(front: &[u32], back: &[u32], target: u32) -> bool {
        let ((fronts, front_rest), (back_rest, backs)) = (front.as_chunks::<128>(), back.as_rchunks::<128>());
        fronts.iter().zip(backs.iter().rev()).any(|(a, b)| a.iter().zip(b.iter().rev()).fold(false, |any, (a, b)| any | (a ^ b == target)))
            || front_rest.iter().zip(back_rest.iter().rev()).any(|(a, b)| a ^ b == target)
    }
}
