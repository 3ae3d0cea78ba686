//! Figures that are made of others.

use crate::support::{Cgt, Folder};

const FIGURES: [&str; 12] = [
    r#"column(row(domineering(2, 2), "=", ±1), caption(nim(2), "two"))"#,
    r#"show(toads_and_frogs("TT.F") - toads_and_frogs("TT.F") + 2 * clobber("xo") + 1/2)"#,
    r#"show(-domineering("..#|..."))"#,
    "show_options(nim(2))",
    "tree(⇑, 1)",
    "game_graph(domineering(2, 2))",
    "game_graph(dud)",
    "number_line(0, 1/3, ↑, {3|{1|0}})",
    "show_scaffolds({3|{1|0}})",
    "heat_map([[domineering(r, c) for c in 1..3] for r in 1..2], 1..3, 1..2)",
    r#"show(hackenbush([[0, 1, "B"], [0, 2, "R"], [1, 2, "G"], [2, 3, "B"], [3, 3, "R"]]))"#,
    r#"table([[scale(nim(1), 2), tiny(2), tex(r"$x_1$")]])"#,
];

#[test]
fn each_is_drawn_in_every_format() {
    let (cgt, folder) = (Cgt::new(), Folder::new());
    let drawn = FIGURES.map(|figure| format!("{figure}\n{}", cgt.ask(figure)));
    insta::assert_snapshot!(drawn.join("\n\n"));
    for figure in FIGURES {
        folder.eval(&format!("save({figure}, \"a.svg\"); save({figure}, \"a.tex\")"));
        let (svg, tex) = (folder.read("a.svg"), folder.read("a.tex"));
        assert!(svg.lines().count() > 3 && tex.contains("tikzpicture"), "{figure}");
        assert!(![svg, tex].iter().any(|text| text.contains("NaN") || text.contains("inf")), "{figure}");
    }
}

#[test]
fn figures_follow_the_books_and_latex_for_a_game_does_not_change() {
    let cgt = Cgt::new();
    assert!(cgt.ask("latex(row(tiny(2)))").contains("_{2}"));
    assert!(!cgt.ask("latex(tiny(2))").contains("_{2}"));
    assert!(!cgt.ask("latex(tree(domineering(2, 2)))").contains("domineering"));
}

#[test]
fn only_tex_is_taken_for_latex() {
    let cgt = Cgt::new();
    cgt.holds(r#"r"\n\" == "\\n\\""#);
    assert!(cgt.ask(r#"latex(table([[tex(r"$\alpha$"), r"$\alpha$"]]))"#).contains(r"$\alpha$ & \$\textbackslash"));
    assert_eq!(cgt.ask(r#"row(tex(r"$\frac{a+b}{2} \neq \sqrt{2}^{n-1}$"))"#), "(a+b)/2 ≠ √2^(n-1)");
    cgt.refuses(r#"r"open"#, "never closed");
    cgt.refuses("row()", "nothing to draw");
    cgt.refuses("scale(1, 0)", "1/20");
    cgt.refuses("heat_map([[1], [1, 2]])", "one length");
}

#[test]
fn pictures_may_be_nested_to_any_depth() {
    let cgt = Cgt::new();
    cgt.ask("p = caption(tree(↑), \"up\"); deep = p; for k in 1..3000; deep = scale(deep, 1); end");
    assert_eq!(cgt.ask("deep"), cgt.ask("p"));
    assert_eq!(cgt.ask("latex(deep)"), cgt.ask("latex(p)"));
}

#[test]
fn a_picture_costs_nothing_until_it_is_drawn_and_then_meets_the_limits() {
    let mut settings = crate::support::settings();
    settings.time_limit = Some(std::time::Duration::from_millis(500));
    let cgt = Cgt::with(settings);
    cgt.ask("p = show(nim(1)); for k in 1..20; p = row(p, p, p, p); end");
    assert_eq!(cgt.attempt("p").unwrap_err().stop(), Some(cgt_lang::Stop::TimeLimit));
}
