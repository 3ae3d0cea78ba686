//! A plain comparison of two texts, line by line.

#[derive(Clone, Copy)]
pub enum Change {
    Kept,
    Removed,
    Added,
}

/// The lines of both texts. Those that they share at their ends are kept, and the rest are paired if they are equally many.
pub fn changes<'a>(old: &'a str, new: &'a str) -> Vec<(Change, &'a str)> {
    let (old, new): (Vec<_>, Vec<_>) = (old.split('\n').collect(), new.split('\n').collect());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (removed, added) = (&old[start..old.len() - end], &new[start..new.len() - end]);

    let mut changes = Vec::new();
    let mut note = |change: Change, lines: &[&'a str]| changes.extend(lines.iter().map(|&line| (change, line)));
    note(Change::Kept, &old[..start]);
    if removed.len() == added.len() {
        for (&before, &after) in removed.iter().zip(added) {
            if before == after {
                note(Change::Kept, &[before]);
            } else {
                note(Change::Removed, &[before]);
                note(Change::Added, &[after]);
            }
        }
    } else {
        note(Change::Removed, removed);
        note(Change::Added, added);
    }
    note(Change::Kept, &old[old.len() - end..]);
    changes
}
