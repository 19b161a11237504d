"""The sentences of a worksheet, and of the command that writes it."""

from dice.support.phrases import Phrasebook

phrase = Phrasebook(
    {
        "sheet.title": "Number puzzles",
        "sheet.name": "Name",
        "sheet.date": "Date",
        "sheet.variant": "Variant {letter}",
        "sheet.key": "Key",
        "sheet.target": "Target: {target}",
        "sheet_rule.all": "Reach the target. Use every card exactly once.",
        "sheet_rule.any": "Reach the target. Use each card at most once.",
        "sheet_rule.signs": "You may use {signs} and brackets.",
        "sheet_sign.!": "The sign ! is the factorial: 3! is 1 × 2 × 3, or 6. It uses no card.",
        "sheet_sign.!!": "5!! is 5 × 3 × 1.",
        "sheet_sign.^": "2 ^ 3 is a power: 2 × 2 × 2.",
        "sheet_sign.root": "root(3, 8) is the cube root of 8; a root's index is made of cards too.",
        "sheet_rule.exact_roots": "A root must come out exact.",
        "sheet_rule.join": "Cards side by side make one number, as 2 and 6 make 26.",
        "sheet_rule.point": "You may put a decimal point before a card, as in .5.",
        "sheet_rule.joined_point": "You may put a decimal point before or between cards: .5, 2.6.",
        "sheet_rule.in_order": "Keep the cards in the order shown.",
        "sheet_rule.no_minus": "A minus must stand between two numbers.",
        "sheet_rule.whole": "Every step must give a whole number.",
        "sheet_rule.positive": "No step may go below zero.",
        "sheet_rule.bound": "No step may go above {most}.",
        "sheet_rule.parts_bound": "No numerator or denominator may go above {most}.",
        "sheet_rule.factorial": "Factorials go up to {most}!.",
        "sheet_rule.nearest": (
            "If it cannot be done, get as near as you can, with any of the cards."
        ),
        "sheet_rule.nearest_with_all": "If it cannot be done, get as near as you can.",
        "sheet_grade.easy": "easy",
        "sheet_grade.medium": "medium",
        "sheet_grade.hard": "hard",
        "sheet_grade.expert": "expert",
        "sheet_grade.impossible": "nearest",
        "sheet_grade.unknown": "best found",
        "sheet_grade.estimate": "probably {grade}",
        "sheet_mix": "too few deals are {missing:/}, so each sheet has {mix:, }",
        "sheet_mix.part": ("{count} {grade} puzzle", "{count} {grade} puzzles"),
        "sheet_written": (
            "Wrote {name}: {count} page, with the key from page {key}.",
            "Wrote {name}: {count} pages, with the key from page {key}.",
        ),
        "sheet_written.answers": (
            "Wrote {name}. Type the answers into it, and mark it with numgame check --file."
        ),
    }
)
