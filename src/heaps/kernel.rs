//! The inner loops of the sparse-space method, compiled for each vector width and chosen at run time.

/// One bit for each heap of a block.
pub(super) type Lanes = [u64; WORDS];
pub(super) const WORDS: usize = 8;
pub(super) const BLOCK: usize = 64 * WORDS;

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
            (Width::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Width::Avx512, is_x86_feature_detected!("avx512f")),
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
                #[target_feature(enable = "avx2")]
                fn avx2($($argument: $type),*) -> $result $body
                #[cfg(target_arch = "x86_64")]
                #[target_feature(enable = "avx512f")]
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

vectorised! {
    /// For each group `(grundy, distances)`, adds to `found[value ^ grundy]` the blocks of `row` that start those distances before bit `origin`.
    fn scatter(found: &mut [Lanes], row: &[u64], value: usize, origin: usize, groups: &[(usize, Vec<u32>)]) -> () {
        for (grundy, distances) in groups {
            let mut lanes = found[value ^ grundy];
            for &distance in distances {
                unite(&mut lanes, row, origin - distance as usize);
            }
            found[value ^ grundy] = lanes;
        }
    }
}

vectorised! {
    /// Adds such blocks to `lanes` until, with `excused`, every lane is set. Returns whether that happened.
    fn cover(lanes: &mut Lanes, excused: u64, row: &[u64], origin: usize, distances: &[u32]) -> bool {
        let mut so_far = *lanes;
        let covered = distances.chunks(16).any(|batch| {
            for &distance in batch {
                unite(&mut so_far, row, origin - distance as usize);
            }
            so_far.iter().fold(!0, |all, word| all & word) | excused == !0
        });
        *lanes = so_far;
        covered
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
