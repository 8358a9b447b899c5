//! What every registered game must obey, checked along seeded random play.

use std::collections::HashMap;

use zug_core::{Game, Move, Player, Rules};
use zug_games::Registry;

fn moves(rules: &dyn Rules, position: &[u64], player: Player) -> Vec<Move> {
    rules.moves(position, player, usize::MAX).unwrap()
}

/// Positions from random play in every example, and in a few sums.
fn samples() -> Vec<Game> {
    let (registry, mut random) = (Registry::builtin(), fastrand::Rng::with_seed(1));
    let examples = registry.entries().iter().flat_map(|entry| {
        assert!(!entry.examples().is_empty(), "{} has no example", entry.name());
        entry.examples().iter().map(String::as_str)
    });
    let sums = [
        "nim 2 2 + nim 2 + kayles 4",
        "domineering 2x3 - domineering 2x3 + chomp 2x2",
        "cram 1x70",
        "clobber 2x3 impartial=true + nogo 2x2 impartial=true",
        "{1,*|-1/2} + ^3",
    ];
    let mut samples = Vec::new();
    for example in examples.chain(sums).flat_map(|example| [example; 4]) {
        let mut game = registry.parse(example).unwrap();
        for _ in 0..30 {
            samples.push(game.clone());
            let options = moves(&*game.rules, &game.position, Player::BOTH[random.usize(..2)]);
            match random.choice(options).filter(|_| game.rules.verdict(&game.position).is_none()) {
                Some(played) => game = game.at(played.to),
                None => break,
            }
        }
    }
    samples
}

#[test]
fn positions_and_moves_can_be_typed_back() {
    let registry = Registry::builtin();
    for game in samples() {
        let (rules, position) = (&*game.rules, &game.position);
        assert_eq!(registry.parse(&game.to_string()).unwrap().to_string(), game.to_string());
        for player in Player::BOTH {
            for played in moves(rules, position, player) {
                let name = rules.name(position, &played);
                assert!(
                    name.chars().all(|c| c.is_alphanumeric() || ",.:+-/%_".contains(c)),
                    "{name}"
                );
                assert_eq!(
                    rules.read_move(position, player, &name).unwrap(),
                    played,
                    "{game}: {name}"
                );
            }
            for junk in
                ["", "999", "99,99", "1,1-9,9", "9:1to0", "é", "18446744073709551615,1", "0to0"]
            {
                assert!(rules.read_move(position, player, junk).is_err(), "{game}: {junk}");
            }
        }
    }
}

#[test]
fn declared_natures_hold() {
    for Game { rules, position } in samples() {
        let [ones, twos] = Player::BOTH.map(|player| moves(&*rules, &position, player));
        assert!(!rules.nature().impartial || ones == twos);
        assert!(rules.nature().goal || rules.verdict(&position).is_none());
        if !rules.nature().continuum {
            assert_eq!(
                Player::BOTH.map(|player| rules.can_move(&position, player)),
                [!ones.is_empty(), !twos.is_empty()]
            );
        }
    }
}

/// Numbers game trees so that two get the same number just when they agree to `depth`.
fn tree(
    rules: &dyn Rules,
    position: &[u64],
    depth: u32,
    known: &mut HashMap<String, usize>,
) -> usize {
    let verdict = rules.verdict(position);
    let branches = Player::BOTH.map(|player| {
        let options = if depth > 0 && verdict.is_none() {
            moves(rules, position, player)
        } else {
            Vec::new()
        };
        let mut trees: Vec<usize> =
            options.iter().map(|option| tree(rules, &option.to, depth - 1, known)).collect();
        trees.sort_unstable();
        trees
    });
    let next = known.len();
    *known.entry(format!("{verdict:?}{branches:?}")).or_insert(next)
}

#[test]
fn normalising_keeps_the_game_tree() {
    for game in samples().iter().filter(|game| !game.rules.nature().continuum) {
        let (rules, mut known, mut normal) = (&*game.rules, HashMap::new(), game.position.clone());
        rules.normalise(&mut normal);
        let depth = if moves(rules, &normal, Player::One).len() < 6 { 4 } else { 2 };
        assert_eq!(
            tree(rules, &game.position, depth, &mut known),
            tree(rules, &normal, depth, &mut known),
            "{game}"
        );
    }
}

#[test]
fn parts_share_out_the_moves() {
    for game in samples() {
        for player in Player::BOTH {
            let (mut in_parts, mut parts) = (0, 0);
            game.rules.parts(&game.position, &mut |part| {
                in_parts += moves(&*game.rules, part, player).len();
                parts += 1;
            });
            assert_eq!(in_parts, moves(&*game.rules, &game.position, player).len(), "{game}");
            assert!(parts <= 1 || game.rules.nature().splits, "{game}");
        }
    }
}
