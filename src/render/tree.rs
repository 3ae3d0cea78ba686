//! The picture of a game tree, with values at the nodes.

use super::canvas::Canvas;
use super::exhibit::Picture;
use super::network::Network;
use super::prose::words;
use super::scene::{Ink, Stroke, label_width};
use super::{Exhibit, Pen, Words};
use crate::budget::Stop;
use crate::error::Result;
use crate::game::{Form, Game, Term};
use crate::value::{ByPlayer, Player};

const MAX_NODES: usize = 100;
const LABEL_BYTES: usize = 48;
const ROW_HEIGHT: f64 = 40.0;
/// The least sideways step between a node and its options.
const SLANT: f64 = 13.0;

struct Node {
    game: Game,
    /// Who moves here from the parent, or `None` if both can.
    mover: Option<Player>,
    parent: Option<usize>,
    children: Vec<usize>,
    label: Words,
}

/// The nodes nearest the root, and whether any were left out.
fn grow(pen: Pen, game: &Game) -> Result<(Vec<Node>, bool)> {
    let node = |game: Game, mover, parent| Node { game, mover, parent, children: Vec::new(), label: Words::default() };
    let (mut nodes, mut next, mut is_cut) = (vec![node(game.clone(), None, None)], 0, false);
    while let Some(game) = nodes.get(next).map(|node| node.game.clone()) {
        let mut label = pen.term_within(&Term::Form(pen.engine.best_form(&game)?.0), LABEL_BYTES)?;
        if std::iter::successors(nodes[next].parent, |&above| nodes[above].parent)
            .any(|above| nodes[above].game == game)
        {
            label.push(" (again)");
        } else {
            let moves: Option<Vec<(Option<Player>, Game)>> = match ByPlayer::try_new(|player| {
                pen.engine.options(&game, player)
            }) {
                Err(error) if error.stop() == Some(Stop::TooManyOptions) => None,
                Err(error) => return Err(error),
                Ok(options) if options.left == options.right && pen.engine.is_impartial(&game)? => {
                    Some(options.left.into_iter().map(|option| (None, option)).collect())
                }
                Ok(options) => Some(
                    Player::BOTH
                        .iter()
                        .flat_map(|&player| options[player].iter().map(move |option| (Some(player), option.clone())))
                        .collect(),
                ),
            };
            let room = MAX_NODES - nodes.len();
            if moves.as_ref().is_none_or(|moves| moves.len() > room) {
                is_cut = true;
                label.push(" …");
            }
            for (mover, option) in
                moves.filter(|moves| moves.len() <= room || next == 0).into_iter().flatten().take(room)
            {
                let index = nodes.len();
                nodes[next].children.push(index);
                nodes.push(node(option, mover, Some(next)));
            }
        }
        nodes[next].label = label;
        next += 1;
    }
    Ok((nodes, is_cut))
}

fn outline(pen: Pen, nodes: &[Node], index: usize, margin: &str, canvas: &mut Canvas) -> Result<()> {
    let node = &nodes[index];
    let is_position = matches!(node.game.form(), Form::Position(_) | Form::Sum(_));
    let form = is_position
        .then(|| pen.form(&node.game))
        .transpose()?
        .filter(|form| !node.label.plain.starts_with(&form.plain));
    canvas.append(&form.map_or(node.label.clone(), |form| words!(form, " = ", &node.label)).plain, Ink::Black);
    for &child in &node.children {
        let (is_last, mover) = (node.children.last() == Some(&child), nodes[child].mover);
        canvas.line(margin);
        let branch =
            format!("{}─{} ", if is_last { '└' } else { '├' }, mover.map_or('─', |mover| mover.pick('L', 'R')));
        canvas.append(&branch, mover.map_or(Ink::Black, Ink::of));
        outline(pen, nodes, child, &format!("{margin}{}   ", if is_last { ' ' } else { '│' }), canvas)?;
    }
    Ok(())
}

/// Places Left's options, then the node, then Right's, so that every edge leans its player's way.
fn place(nodes: &[Node], index: usize, depth: usize, cursor: &mut f64, free: &mut Vec<f64>, network: &mut Network) {
    let (node, children) = (&nodes[index], &nodes[index].children);
    let on_left = |(rank, &child): (usize, &usize)| {
        nodes[child].mover.map_or(2 * rank < children.len(), |mover| mover == Player::Left)
    };
    let (before, after) = children.split_at(children.iter().enumerate().take_while(|&child| on_left(child)).count());
    free.resize(free.len().max(depth + 1), f64::MIN);
    before.iter().for_each(|&child| place(nodes, child, depth + 1, cursor, free, network));
    let half = label_width(&node.label) / 2.0 + 4.0;
    let x = cursor.max(free[depth] + half);
    (*cursor, free[depth]) = (x + SLANT, x + half);
    network.nodes[index] = ((x, ROW_HEIGHT * depth as f64), node.label.clone());
    after.iter().for_each(|&child| place(nodes, child, depth + 1, cursor, free, network));
    for &child in children {
        let mover = nodes[child].mover;
        network.links.push((index, child, mover.map_or(Ink::Black, Ink::of), mover.map_or(Stroke::Solid, Stroke::of)));
    }
}

pub(crate) fn tree(pen: Pen, game: &Game) -> Result<Exhibit> {
    let (nodes, is_cut) = grow(pen, game)?;
    let (mut canvas, mut network) =
        (Canvas::default(), Network { nodes: vec![Default::default(); nodes.len()], links: Vec::new() });
    outline(pen, &nodes, 0, "", &mut canvas)?;
    place(&nodes, 0, 0, &mut 0.0, &mut Vec::new(), &mut network);
    let mut picture = Picture { canvas, scene: network.scene(), dot: Some(network.dot()) };
    if is_cut {
        picture.note(&format!("The tree is cut at {} nodes: it goes on below each … mark.", nodes.len()));
    }
    Ok(Exhibit::Picture(picture))
}
