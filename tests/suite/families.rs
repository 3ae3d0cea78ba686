//! Each family has one member of every class, by plain search over all labellings.

use crate::support::Cgt;
use std::collections::BTreeSet;

type Edges = Vec<[usize; 2]>;

fn orders(n: usize) -> Vec<Vec<usize>> {
    let insertions = |order: Vec<usize>| (0..n).map(move |place| [&order[..place], &[n - 1], &order[place..]].concat());
    if n == 0 { vec![Vec::new()] } else { orders(n - 1).into_iter().flat_map(insertions).collect() }
}

fn least_numbering(edges: &Edges, orders: &[Vec<usize>]) -> u64 {
    let bits =
        |to: &Vec<usize>| edges.iter().map(|&[a, b]| 1 << (8 * to[a].min(to[b]) + to[a].max(to[b]))).sum::<u64>();
    orders.iter().map(bits).min().unwrap()
}

fn is_connected(n: usize, edges: &Edges) -> bool {
    let mut reached = BTreeSet::from([0]);
    for edge in edges.iter().cycle().take(n * edges.len()) {
        if edge.iter().any(|end| reached.contains(end)) {
            reached.extend(edge);
        }
    }
    reached.len() == n
}

/// With the published counts, no two being alike means that none is missing.
#[test]
fn no_two_graphs_are_isomorphic() {
    for (family, n, count) in [("graphs", 6, 156), ("connected_graphs", 6, 112), ("trees", 7, 11), ("trees", 8, 23)] {
        let text = Cgt::new().ask(&format!("[edges(g) for g in {family}({n})]"));
        let (graphs, orders): (Vec<Edges>, _) = (serde_json::from_str(&text).unwrap(), orders(n));
        let classes = BTreeSet::from_iter(graphs.iter().map(|graph| least_numbering(graph, &orders)));
        assert_eq!((graphs.len(), classes.len()), (count, count), "{family}");
        assert!(family == "graphs" || graphs.iter().all(|graph| is_connected(n, graph)));
        assert!(family != "trees" || graphs.iter().all(|graph| graph.len() == n - 1));
    }
    Cgt::new().holds("len(set([components(g)[0] for g in connected_graphs(8)])) == 11117");
}

/// Journals hold the numberings of graphs. These digests were taken from the release that wrote `tests/stored`.
#[test]
fn the_numberings_of_graphs_do_not_change() {
    let cgt = Cgt::new();
    cgt.ask("def digest(gs); h = 0; for g in gs; for [a, b] in edges(g); h = (31 * h + 64 * a + b) % (2^31 - 1); end; end; h; end");
    assert_eq!(cgt.ask("digest(graphs(7))"), "88353198");
    assert_eq!(
        cgt.ask("digest([components(g)[0] for g in connected_graphs(7) + trees(10) + [grid_graph(5, 6)]])"),
        "1106446353"
    );
}

#[test]
fn a_long_path_is_numbered_without_a_look_at_every_vertex_in_every_round() {
    let mut session = cgt_lang::Session::new(crate::support::settings());
    session.run("test", "assert len(components(path_graph(20000))) == 1", &mut Vec::new()).unwrap();
    assert!(session.steps() < 20000 * 100, "{}", session.steps());
}

const IMAGES: &str = r#"
def mirrored(b) = join([reverse(row) for row in split(b, "|")], "|")
def flips(b) = [b, reverse(b), mirrored(b), reverse(mirrored(b))]
def turns(b) = flips(b) + flips(transpose(b))
def fillings(r, c, letters) = [join([join(xs[i * c..<i * c + c], "") for i in 0..<r], "|") for xs in product([letters] * (r * c))]
def is_one_of_each(found, everything, images) = sort([min(images(b)) for b in found]) == sort(set([min(images(b)) for b in everything]))
"#;

#[test]
fn boards_and_polyominoes_come_once_up_to_symmetry() {
    let cgt = Cgt::new();
    cgt.ask(IMAGES);
    cgt.holds(r#"is_one_of_each(boards(2, 3, "xo.", "flips"), fillings(2, 3, "xo."), flips)"#);
    cgt.holds(r#"is_one_of_each(boards(3, 3, "xox", "all"), fillings(3, 3, "xo"), turns)"#);
    cgt.holds(r#"boards(2, 2, "xo") == fillings(2, 2, "xo")"#);
    cgt.ask(r##"shapes = [p for [r, c] in [[1, 6], [2, 5], [3, 4]] for b in fillings(r, c, ".#") for p in regions(b, "#") if count(p, ".") == 6]"##);
    cgt.holds("is_one_of_each(polyominoes(6), shapes, turns)");
}

#[test]
fn partitions_descend_and_add_up() {
    let cgt = Cgt::new();
    cgt.holds("ps = partitions(12); len(set(ps)) == 77 and all(sum(p) == 12 and p == reverse(sort(p)) and p[-1] > 0 for p in ps)");
}
