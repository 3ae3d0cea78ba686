//! A quick test of isomorphism for the parts of one graph.

use crate::rulesets::support::bits::Bits;
use smallvec::{SmallVec, smallvec};

/// A part written out under a numbering of its own.
pub(crate) type Certificate = SmallVec<[u8; 48]>;

fn write(certificate: &mut Certificate, mut number: usize) {
    while number >= 128 {
        certificate.push(number as u8 | 128);
        number >>= 7;
    }
    certificate.push(number as u8);
}

/// Numbers a connected part breadth first, breaking ties by what lies within three steps, and writes it out.
///
/// Parts with equal certificates are always isomorphic, with their colours. The converse can fail for very regular
/// graphs, which costs only time. There are at most 65,535 vertices.
pub(crate) fn certificate<B: Bits>(
    part: B,
    colour: impl Fn(usize) -> u16,
    links_of: impl Fn(usize) -> B,
) -> Certificate {
    let mut ranks: SmallVec<[u16; 64]> = smallvec![0; part.end()];
    let vertices: SmallVec<[usize; 64]> = part.indices().collect();
    vertices.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank as u16);
    let (mut links, mut starts) = (SmallVec::<[u16; 256]>::new(), SmallVec::<[usize; 65]>::from_slice(&[0]));
    for &vertex in &vertices {
        links.extend(links_of(vertex).indices().map(|near| ranks[near]));
        starts.push(links.len());
    }
    let (links, starts, count) = (&mut links[..], &starts[..], vertices.len());
    let stir = |word: u32| (word ^ word >> 15).wrapping_mul(0x2C1B_3C6D).rotate_left(13);
    let mut hues: SmallVec<[u32; 64]> = vertices.iter().map(|&vertex| stir(colour(vertex).into())).collect();
    for _ in 0..3 {
        let before = &hues[..];
        let around = |rank: usize| {
            links[starts[rank]..starts[rank + 1]]
                .iter()
                .fold(0_u32, |total, &near| total.wrapping_add(before[near as usize]))
        };
        hues = (0..count).map(|rank| stir(stir(before[rank]) ^ around(rank))).collect();
    }
    let seed = (0..count).min_by_key(|&rank| (starts[rank + 1] - starts[rank], hues[rank])).unwrap_or(0);
    let (mut order, mut numbers): (SmallVec<[u16; 64]>, SmallVec<[u16; 64]>) =
        (smallvec![seed as u16], smallvec![u16::MAX; count]);
    let (numbers, hues) = (&mut numbers[..], &hues[..]);
    numbers[seed] = 0;
    let mut certificate = Certificate::new();
    for number in 0..count {
        let rank = order[number] as usize;
        let near = &mut links[starts[rank]..starts[rank + 1]];
        near.sort_unstable_by_key(|&near| (numbers[near as usize], hues[near as usize]));
        // An odd number starts a vertex and gives its colour. The even ones say how far on its later neighbours are.
        write(&mut certificate, 2 * usize::from(colour(vertices[rank])) + 1);
        for &near in near.iter() {
            if numbers[near as usize] == u16::MAX {
                numbers[near as usize] = order.len() as u16;
                order.push(near);
            }
            if let Some(gap) = usize::from(numbers[near as usize]).checked_sub(number) {
                write(&mut certificate, 2 * gap);
            }
        }
    }
    certificate
}
