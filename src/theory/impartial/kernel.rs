//! The inner loops of the sparse-space method, compiled for each vector width and chosen at run time.
//!
//! Each loop has one body in plain Rust, which the compiler vectorises. So every width gives the same bits.

/// One bit for each heap of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u64; WORDS]);

pub(super) const WORDS: usize = 8;
pub(super) const BLOCK: usize = 64 * WORDS;
/// A scan looks at so many values between two tests.
pub(super) const SCAN: usize = 256;
/// The small parts of one value are taken this many at a time, so that no loop has a length that is hard to predict.
const BUNDLE: usize = 4;
/// The farthest distance that a `u16` can place in [`RareParts`].
const MAX_REACH: usize = 1 << 16;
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

/// Adds to `lanes` the block of `row` that starts at `bit`.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn unite(lanes: &mut Lanes, row: &[u64], bit: usize) {
    let words: &[u64; WORDS + 1] = row[bit / 64..].first_chunk().expect("rows are padded");
    for (index, lane) in lanes.0.iter_mut().enumerate() {
        *lane |= words[index] >> (bit % 64) | words[index + 1] << 1 << (63 - bit % 64);
    }
}

/// The same, since the compiler does not vectorise these shifts for WebAssembly.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn unite(lanes: &mut Lanes, row: &[u64], bit: usize) {
    use std::arch::wasm32::{u64x2_shl, u64x2_shr, v128, v128_or};
    let words: &[u64; WORDS + 1] = row[bit / 64..].first_chunk().expect("rows are padded");
    let pair = |index: usize| bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[index..index + 2]));
    let shift = bit as u32 % 64;
    for (index, lane) in bytemuck::cast_slice_mut::<u64, v128>(&mut lanes.0).iter_mut().enumerate() {
        let high = u64x2_shl(u64x2_shl(pair(2 * index + 1), 1), 63 - shift);
        *lane = v128_or(*lane, v128_or(u64x2_shr(pair(2 * index), shift), high));
    }
}

/// The small rare parts, as distances back from a block, each with its value.
#[derive(Default)]
pub(super) struct RareParts {
    /// Where each near one starts in `shifted`.
    near: Vec<([u16; BUNDLE], u32)>,
    far: Vec<(u32, u32)>,
    /// The greatest near distance, which is a multiple of the block.
    reach: usize,
    /// The near end of a row, once for each shift within a byte, so that a block of it is a single load.
    shifted: Vec<u8>,
}

impl RareParts {
    /// The parts come nearest first, and no distance is less than a block.
    pub fn new(parts: &[(u32, u32)]) -> RareParts {
        // Shifting pays as far back as the distances lie closely.
        let gain = |&(count, distance): &(usize, usize)| 96 * count as i64 - distance as i64;
        let distances =
            parts.iter().map(|&(distance, _)| distance as usize).take_while(|&distance| distance <= MAX_REACH);
        let reach = distances.enumerate().max_by_key(gain).map_or(0, |(_, distance)| distance / BLOCK * BLOCK);
        let (near, far) = parts.split_at(parts.partition_point(|&(distance, _)| distance as usize <= reach));
        let place = |distance: u32| reach - distance as usize;
        let mut by_value = near.to_vec();
        by_value.sort_by_cached_key(|&(_, grundy)| grundy);
        let bundle = |parts: &[(u32, u32)]| {
            let bits = std::array::from_fn(|index| place(parts[index % parts.len()].0));
            (bits.map(|bit| (bit % 8 * (reach / 8) + bit / 8) as u16), parts[0].1)
        };
        let mut near: Vec<_> =
            by_value.chunk_by(|a, b| a.1 == b.1).flat_map(|parts| parts.chunks(BUNDLE)).map(bundle).collect();
        // Bundles of one value wait for each other if they come together.
        near.sort_unstable();
        RareParts { near, far: far.to_vec(), reach, shifted: vec![0; MAX_REACH + BLOCK / 8] }
    }
}

vectorised! {
    /// For each part, adds to `found[value ^ its value]` the block of `row` that starts its distance before bit `origin`.
    fn scatter(found: &mut [Lanes], row: &[u64], value: usize, origin: usize, parts: &mut RareParts) -> () {
        let shifted: &mut [u8; MAX_REACH + BLOCK / 8] = parts.shifted.first_chunk_mut().expect("it is made so long");
        let (blocks, count) = (shifted.as_chunks_mut::<{ BLOCK / 8 }>().0, parts.reach / BLOCK);
        for index in 0..count {
            let [mut low, mut high] = [Lanes::default(); 2];
            unite(&mut low, row, origin - parts.reach + index * BLOCK);
            unite(&mut high, row, origin - parts.reach + index * BLOCK + 8);
            for shift in 0..8 {
                let words: [u64; WORDS] = std::array::from_fn(|word| low.0[word] >> shift | high.0[word] << (8 - shift));
                blocks[shift * count + index] = bytemuck::cast(words.map(u64::to_le));
            }
        }
        for &(places, grundy) in &parts.near {
            let mut lanes = found[value ^ grundy as usize];
            places.into_iter().for_each(|place| unite_bytes(&mut lanes, &shifted[usize::from(place)..]));
            found[value ^ grundy as usize] = lanes;
        }
        for &(distance, grundy) in &parts.far {
            let mut lanes = found[value ^ grundy as usize];
            unite(&mut lanes, row, origin - distance as usize);
            found[value ^ grundy as usize] = lanes;
        }
    }
}

#[inline(always)]
fn unite_bytes(lanes: &mut Lanes, bytes: &[u8]) {
    let block: &[u8; BLOCK / 8] = bytes.first_chunk().expect("no distance is less than a block");
    for (lane, bytes) in lanes.0.iter_mut().zip(block.as_chunks().0) {
        *lane |= u64::from_le_bytes(*bytes);
    }
}

#[inline(always)]
fn clear_lanes(lanes: &Lanes) -> u32 {
    let mut count = 0;
    for word in lanes.0 {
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
            if missing <= FEW_LANES || before - missing <= before / 8 {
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
    /// Adds each flag to one bit of its word, and clears the flags.
    fn pack(flags: &mut [bool], words: &mut [u32], bit: usize) -> () {
        for (flag, word) in flags.iter_mut().zip(words) {
            *word |= u32::from(std::mem::take(flag)) << bit;
        }
    }
}

vectorised! {
    /// Sets each `sums[i]` to `front[i] ^ back[back.len() - 1 - i]`. The three have the same length.
    fn fill_sums(sums: &mut [u16], front: &[u16], back: &[u16]) -> () {
        for ((sum, a), b) in sums.iter_mut().zip(front).zip(back.iter().rev()) {
            *sum = a ^ b;
        }
    }
}

vectorised! {
    /// The start of the first stretch of [`SCAN`] values that has the target.
    fn find(values: &[u16], target: u16) -> Option<usize> {
        let (stretches, rest) = values.as_chunks::<SCAN>();
        for (index, stretch) in stretches.iter().chain(values.last_chunk().filter(|_| !rest.is_empty())).enumerate() {
            // With no early exit, the whole stretch is compared in vectors.
            if stretch.iter().fold(false, |any, &value| any | (value == target)) {
                return Some(index * SCAN);
            }
        }
        (stretches.is_empty() && rest.contains(&target)).then_some(0)
    }
}
