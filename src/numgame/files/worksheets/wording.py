"""The sentences of a worksheet, and of the command that writes it."""

from dice.support.phrases import Phrasebook, terms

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
            "If you cannot reach the target, get as near as you can, with any of the cards."
        ),
        "sheet_rule.nearest_with_all": "If you cannot reach the target, get as near as you can.",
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
        "sheet_error.format": "the name of a worksheet ends in .pdf or .html",
        "sheet_error.long_title": "the title is too long: the limit is {most} characters",
        "sheet_error.no_letter": (
            "the PDF's font has no {given!r}: change the title, or write an .html file"
        ),
        "sheet_error.too_few_puzzles": (
            "{needed:,} puzzles are needed, but these cards, targets and rules give "
            "too few with an exact answer: widen --cards or --targets"
        ),
        "sheet_error.not_random": "--{flag} is for random deals, so it does not go with --file",
        "sheet_error.many_deals": (
            "the limit of a worksheet is {most} puzzles: give a count, to take the first"
        ),
        "sheet_error.few_deals": "the file has too few deals: {found}",
        "sheet_error.no_answer_sheet": "--pupils goes with --answer-sheet",
        "sheet_error.pupils_format": (
            "--pupils takes a number, or a text file with a name on each line"
        ),
        "sheet_error.pupils_count": "the file of pupils must have 1 to {most:,} names",
        "sheet_error.same_name": (
            "{name} is listed twice, so the marks would be added together: "
            "add an initial or a number to one"
        ),
        "sheet_error.long_name": "the limit of a pupil's name is {most} characters",
        "sheet_error.in_use": "--answer-sheet names a file that is in use: choose another name",
        "sheet_error.filled": "{name} already holds answers: choose another name, or delete it",
        **terms("a difficulty", "the count", "the number of variants"),
    }
)
