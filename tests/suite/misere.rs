//! Misère play against plain search and published counts.

use crate::model::{impartial_tree, tree};
use crate::support::{Cgt, for_all};

#[test]
fn outcomes_are_those_of_the_model() {
    let cgt = Cgt::new();
    for_all(150, (tree(3, 2), tree(2, 2)), |(g, h)| {
        assert_eq!(cgt.ask(&format!("G = {g:?} - {h:?}; misere_outcome(G)")), g.plus(&h.negative()).outcome(true));
        cgt.holds("misere_winning_moves(G, Left) == [x for x in left(G) if misere_outcome(x) in [\"L\", \"P\"]]");
    });
}

#[test]
fn a_canonical_form_plays_like_its_game_in_every_sum() {
    let cgt = Cgt::new();
    for_all(100, (impartial_tree(4), impartial_tree(3)), |(g, h)| {
        let sum = cgt.ask(&format!("G = {g:?}; H = {h:?}; misere(G) + misere(H)"));
        assert_eq!(cgt.ask(&format!("misere_outcome({sum})")), g.plus(&h).outcome(true));
        cgt.holds(&format!("{sum} == misere(G + H) and misere_outcome(G + *misere_grundy(G)) == \"P\""));
    });
}

#[test]
fn the_published_counts_of_values_are_born() {
    let program = "
born = [0]
for day in 0..4
  print(len(born))
  if day < 4
    forms = dict([[misere({options}), {options}] for options in subsets(born)])
    born = values(forms)
  end
end";
    assert_eq!(Cgt::new().ask(program), "1\n2\n3\n5\n22");
}

#[test]
fn quotients_have_their_published_orders() {
    let cgt = Cgt::new();
    let orders = "[misere_quotient(R, n)[\"order\"] for [R, n] in [[kayles, 40], [octal(\"0.123\"), 20]] + [[dawsons_kayles, n] for n in [24, 26, 30, 33]]]";
    assert_eq!(cgt.ask(orders), "[40, 20, 24, 144, 360, 638]");
}

#[test]
fn a_quotient_tells_the_outcome_of_each_heap() {
    let cgt = Cgt::new();
    cgt.ask("Q = misere_quotient(kayles, 20); def is_lost(n) = Q[\"generators\"][n] in Q[\"p_positions\"]");
    cgt.ask("memo def wins(rows) = rows == [] or any(not wins(sort([x for x in rows[..<i] + rows[i + 1..] + [a, rows[i] - k - a] if x > 0])) for i in 0..<len(rows) for k in 1..2 for a in 0..rows[i] - k)");
    cgt.holds("all(is_lost(n) == (not wins([n])) for n in 1..20)");
    // Sibert and Conway: among single rows, only these are lost.
    assert_eq!(cgt.ask("[n for n in 1..20 if is_lost(n)]"), "[1, 4, 9, 12, 20]");
    assert_eq!(cgt.ask("[misere_outcome(kayles(45)), misere_outcome(kayles(45) + kayles(45))]"), "[\"N\", \"P\"]");
}
