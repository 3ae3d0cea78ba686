//! A position as bitboards. Plane `j` holds the sites whose code has bit `j`, so the void is in none.

use crate::engine::Part;
use crate::rulesets::patterns::meaning::play::Letters;
use crate::rulesets::patterns::meaning::walk::Code;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::long_bits::LongBits;
use smallvec::SmallVec;
use std::hint::select_unpredictable;

pub(crate) trait Planes: Part + Ord + AsRef<[Self::Bits]> + AsMut<[Self::Bits]> {
    type Bits: Bits;

    /// How many planes there are, if that is fixed.
    const COUNT: Option<usize>;

    /// A type with a fixed number of planes takes no notice of `count`.
    fn from_fn(count: usize, plane: impl FnMut(usize) -> Self::Bits) -> Self;

    fn from_codes(count: usize, codes: &[(usize, Code)]) -> Self {
        let sites = |plane: usize| codes.iter().filter(move |(_, code)| code >> plane & 1 == 1).map(|&(site, _)| site);
        Self::from_fn(count, |plane| Bits::from_indices(sites(plane)))
    }

    #[inline(always)]
    fn each(&self, mut change: impl FnMut(&Self::Bits) -> Self::Bits) -> Self {
        Self::from_fn(self.as_ref().len(), |plane| change(&self.as_ref()[plane]))
    }

    /// The sites that are not void.
    #[inline(always)]
    fn occupied(&self) -> Self::Bits {
        self.as_ref().iter().fold(Default::default(), |all: Self::Bits, plane| all | plane)
    }

    #[inline(always)]
    fn within(&self, region: &Self::Bits) -> Self {
        self.each(|plane| plane.and(region))
    }

    /// The sites at which another position has other codes.
    #[inline(always)]
    fn differences(&self, other: &Self) -> Self::Bits {
        let planes = self.as_ref().iter().zip(other.as_ref());
        planes.fold(Default::default(), |all: Self::Bits, (own, other)| all | &(own.clone() ^ other))
    }

    /// What lies inside a region that is not empty, moved to the top left corner.
    #[inline(always)]
    fn cropped(&self, frame: &Frame<Self::Bits>, region: &Self::Bits) -> Self {
        let corner = frame.corner(region);
        self.each(|plane| plane.and(region).down(corner))
    }

    /// The sites with a code that is not the void.
    #[inline(always)]
    fn holding(&self, code: usize) -> Self::Bits {
        let narrow = |sites: Self::Bits, (index, plane): (usize, &Self::Bits)| match code >> index & 1 {
            1 => sites & plane,
            _ => sites.without(plane),
        };
        self.as_ref().iter().enumerate().fold(self.occupied(), narrow)
    }

    /// The codes below `limit` that the planes can hold, without the void. Mostly the compiler knows how many.
    #[inline(always)]
    fn codes(&self, limit: usize) -> impl Iterator<Item = usize> {
        (1..1 << self.as_ref().len()).take_while(move |&code| code < limit)
    }

    /// Where the planes have a fixed width, this takes no branch.
    #[inline(always)]
    fn replace_if(&mut self, is_wanted: bool, other: Self) {
        if Self::COUNT.is_some() {
            for (own, other) in self.as_mut().iter_mut().zip(other.as_ref()) {
                *own = select_unpredictable(is_wanted, other.clone(), own.clone());
            }
        } else if is_wanted {
            *self = other;
        }
    }

    /// Which of two images comes first is a coin toss, so this takes no branch.
    #[inline(always)]
    fn comes_before(&self, other: &Self) -> bool {
        if let (Some(64), [a, b], [c, d]) = (Self::Bits::WIDTH, self.as_ref(), other.as_ref()) {
            let joined = |high: &Self::Bits, low: &Self::Bits| u128::from(high.word()) << 64 | u128::from(low.word());
            return joined(a, b) < joined(c, d);
        }
        self.as_ref().iter().zip(other.as_ref()).rfold(false, |later, (a, b)| (a < b) | (a == b) & later)
    }
}

/// A permutation of the codes. The two commonest cost next to nothing.
pub(crate) enum Renaming {
    None,
    /// Codes 1 and 2 are exchanged, and there are only two planes.
    OfThePlanes,
    Any(Vec<Code>),
}

impl Renaming {
    pub fn new(codes: &[Code]) -> Renaming {
        match codes {
            _ if codes.is_sorted() => Renaming::None,
            [0, 2, 1] | [0, 2, 1, 3] => Renaming::OfThePlanes,
            _ => Renaming::Any(codes.to_vec()),
        }
    }

    #[inline(always)]
    pub fn apply<P: Planes>(&self, part: &P) -> P {
        let planes = part.as_ref();
        match self {
            Renaming::None => part.clone(),
            Renaming::OfThePlanes => P::from_fn(2, |plane| planes[planes.len() - 1 - plane].clone()),
            Renaming::Any(codes) => renamed(part, codes),
        }
    }
}

#[inline]
fn renamed<P: Planes>(part: &P, codes: &[Code]) -> P {
    // Any renaming of three letters is linear in their two bits.
    if let ([low, high], [_, of_low, of_high, ..]) = (part.as_ref(), codes) {
        let choices = [Default::default(), low.clone(), high.clone(), low.clone() ^ high];
        let choice = |plane: usize| usize::from(of_low >> plane & 1 | (of_high >> plane & 1) << 1);
        return P::from_fn(2, |plane| choices[choice(plane)].clone());
    }
    let mut renamed = part.each(|_| Default::default());
    for code in part.codes(codes.len()) {
        let sites = part.holding(code);
        for (index, plane) in renamed.as_mut().iter_mut().enumerate() {
            if codes[code] >> index & 1 == 1 {
                *plane = sites.or(plane);
            }
        }
    }
    renamed
}

impl<B: Bits, const N: usize> Planes for [B; N] {
    type Bits = B;
    const COUNT: Option<usize> = Some(N);

    #[inline(always)]
    fn from_fn(_: usize, plane: impl FnMut(usize) -> B) -> Self {
        std::array::from_fn(plane)
    }
}

/// Any number of sites and of letters.
pub(crate) type Unbounded = SmallVec<[LongBits; 2]>;

impl Planes for Unbounded {
    type Bits = LongBits;
    const COUNT: Option<usize> = None;

    fn from_fn(count: usize, plane: impl FnMut(usize) -> LongBits) -> Self {
        (0..count).map(plane).collect()
    }
}

impl<P: Planes> Letters for P {
    #[inline(always)]
    fn get(&self, site: usize) -> Code {
        code_at(self, site)
    }

    #[inline(always)]
    fn toggle(&mut self, site: usize, difference: Code) {
        for (index, plane) in self.as_mut().iter_mut().enumerate() {
            plane.toggle_if(site, difference >> index & 1 == 1);
        }
    }
}

#[inline(always)]
pub(crate) fn code_at<P: Planes>(planes: &P, site: usize) -> Code {
    planes.as_ref().iter().rev().fold(0, |code, plane| code << 1 | Code::from(plane.has(site)))
}

pub(crate) fn planes_for(codes: usize) -> usize {
    codes.next_power_of_two().ilog2().max(1) as usize
}

/// Evaluates `$body` with `$planes` naming the smallest type that holds so many sites and codes.
macro_rules! with_planes {
    ($sites:expr, $codes:expr, $planes:ident => $body:expr) => {
        with_planes!(@ ($sites, $crate::rulesets::patterns::bitboards::planes::planes_for($codes)), $planes => $body;
            (0..=64, 1) => [$crate::rulesets::support::bits::Bits64; 1],
            (0..=64, 2) => [$crate::rulesets::support::bits::Bits64; 2],
            (0..=64, 3..=4) => [$crate::rulesets::support::bits::Bits64; 4],
            (0..=128, 1) => [$crate::rulesets::support::bits::Bits128; 1],
            (0..=128, 2) => [$crate::rulesets::support::bits::Bits128; 2],
            (0..=128, 3..=4) => [$crate::rulesets::support::bits::Bits128; 4],
            _ => $crate::rulesets::patterns::bitboards::planes::Unbounded)
    };
    (@ $size:expr, $planes:ident => $body:expr; $($fits:pat => $type:ty),*) => {
        match $size {$(
            $fits => {
                type $planes = $type;
                $body
            }
        )*}
    };
}
pub(crate) use with_planes;
