// The label of each field of the rules and of the forms, and the note below it.

import { t } from "./language.js";
import { titleOf } from "./names.js";

/** @returns {Record<string, [string, string?]>} */
function words() {
  const byFace = t("The points for each face, from 1 to 6.");
  return {
    // Działania
    all_cards: [t("Using every card")],
    fractions: [t("Fractions"), t("A step may give a fraction.")],
    negatives: [t("Negative values"), t("A step may go below zero.")],
    max_factorial: [t("Largest factorial"), t("With none, there are no factorials.")],
    multiply: [t("Multiplying")],
    divide: [t("Dividing")],
    max_value: [
      t("Largest step"),
      t("It counts only without fractions, or with powers, roots or the double factorial."),
    ],
    powers: [t("Powers"), t("2 ^ 3 is 8.")],
    roots: [t("Roots"), t("Cards make the index too: root(3, 8) is 2.")],
    square_roots: [t("Square roots"), t("√9 is 3, and the sign uses no card.")],
    double_factorial: [t("Double factorial"), t("5!! is 15.")],
    join: [t("Joining cards"), t("2 and 6 side by side are 26.")],
    decimal_point: [t("Decimal point"), t("It may stand before a card, or between joined cards.")],
    in_order: [t("Cards in order"), t("An answer keeps the order of the deal.")],
    leading_minus: [t("Leading minus"), t("A sign may be changed without a card.")],
    deck: [t("Deck"), t("A list of cards. 1-9 stands for all from 1 to 9.")],
    hand_size: [t("Cards in a deal")],
    targets: [t("Targets"), t("A list of numbers, or a range such as 100-999.")],
    deals: [t("Deals")],
    difficulty: [t("Which deals")],
    reshuffle: [t("Reshuffle"), t("The cards go back in the deck after each deal.")],
    time_limit: [t("Seconds for a deal"), t("With none, a deal lasts until everyone is done.")],
    scoring: [t("Scoring")],
    ties: [t("Equally good answers")],
    misstated: [t("If a stated result is wrong")],
    // Farkle
    goal: [t("Goal")],
    opening: [t("Opening"), t("A player's first bank must reach these points.")],
    farkle_penalty: [t("Farkle penalty"), t("Three farkles in a row cost these points.")],
    penalty_counts: [t("Farkles that count for the penalty")],
    last_die_bonus: [t("Last die bonus"), t("A last die has two tries, and wins these points.")],
    six_of_a_kind_wins: [t("Six of a kind wins")],
    minimum_bank: [t("Minimum bank"), t("Every bank must reach these points.")],
    final_round: [t("Final round"), t("Once someone has the goal, the others have one more turn.")],
    dice: [t("Number of dice")],
    must_roll_hot_dice: [t("Hot dice must be rolled again")],
    piggyback: [
      t("Taking over"),
      t("The next player may take over the dice and the points that a bank leaves."),
    ],
    wilds_score_alone: [t("A wild face scores on its own")],
    loadouts: [t("Loaded dice"), t("Each player's dice, written in JSON as in the manual.")],
    exact_finish: [t("Exact finish"), t("Only the goal itself wins. Passing it is a farkle.")],
    singles: [t("Single dice"), byFace],
    triples: [t("Three of a kind"), byFace],
    four_of_a_kind: [t("Four of a kind"), byFace],
    five_of_a_kind: [t("Five of a kind"), byFace],
    six_of_a_kind: [t("Six of a kind"), byFace],
    straight: [t("Straight from 1 to 6")],
    low_straight: [t("Straight from 1 to 5")],
    high_straight: [t("Straight from 2 to 6")],
    three_pairs: [t("Three pairs")],
    four_and_a_pair: [t("Four and a pair")],
    two_triples: [t("Two triples")],
    nothing: [t("Six dice with nothing else")],
    other: [t("Other combinations"), t("Such as {example}.", { example: '[["1234", 300]]' })],
    // Skull King
    bag: [t("The bag"), t("Each kind of die, written in JSON.")],
    rounds: [t("Rounds"), t("With none, there are eight, or as many as the bag has dice for.")],
    special_lead: [t("After a character is led")],
    trick_points: [t("Points for a trick"), t("Won for each trick of a right bid.")],
    miss_points: [t("Points for a miss"), t("Lost for each trick above or below the bid.")],
    zero_bid_points: [t("Points for a bid of zero"), t("Won or lost for each trick of the round.")],
    pirate_bonus: [t("Pirate bonus"), t("For each Pirate that the King takes.")],
    mermaid_bonus: [t("Mermaid bonus"), t("For a Mermaid that takes the King.")],
    bonus_needs_bid: [t("Bonuses need a right bid")],
    // The other forms
    turn_points: [t("Points this turn")],
    mine: [t("Your score")],
    theirs: [t("Their scores")],
    points: [t("Points")],
    dice_left: [t("Dice left")],
    bids: [t("Bid")],
    tricks: [t("Tricks")],
    bonuses: [t("Bonus")],
    open_seats: [t("Seats for people")],
    move_seconds: [t("Seconds for a move")],
  };
}

/** @type {(key: string) => [string, string?]} */
export function wordsFor(key) {
  const known = words();
  return Object.hasOwn(known, key) ? known[key] : [titleOf(key)];
}

/**
 * A refusal calls a field by its name in the protocol. This puts the field's label there.
 * @param {{message: string, details?: Record<string, unknown>}} refusal
 */
export function inPlainWords({ message, details }) {
  const known = words();
  return message.replace(/\b[a-z]+(_[a-z]+)*\b/g, (word) =>
    Object.hasOwn(known, word) && (word === details?.name || word.includes("_"))
      ? t("“{label}”", { label: known[word][0] })
      : word,
  );
}
