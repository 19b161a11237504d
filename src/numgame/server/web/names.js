// What players call the games, presets, bots, dice and choices that the protocol has names for.

import { t } from "./language.js";

/** @returns {Record<string, string>} */
function titles() {
  return {
    dzialania: "Działania",
    farkle: "Farkle",
    skullking: "Skull King",
    // Presets
    countdown: "Countdown",
    twenty_four: t("The 24 game"),
    countdown_tasks: t("Countdown with every card"),
    year_game: t("The Year Game"),
    math_dice: "Math Dice",
    krypto: "Krypto",
    make_ten: t("Make Ten"),
    standard: t("Standard"),
    simple: t("Simple"),
    commercial: t("Commercial"),
    zilch: "Zilch",
    kingdom_come: "Kingdom Come",
    // Bots
    beginner: t("Beginner"),
    casual: t("Casual"),
    strong: t("Strong"),
    perfect: t("Perfect"),
    random: t("Plays at random"),
    threshold: t("Banks from 300"),
    "best-points": t("Plays for points"),
    "best-duel": t("Plays to win"),
    "rule-based": t("Plays by rules of thumb"),
    advice: t("Follows the hints"),
    // Grades. The last is a bot too.
    easy: t("Easy"),
    medium: t("Medium"),
    hard: t("Hard"),
    impossible: t("Impossible"),
    expert: t("Expert"),
    // Skull King's dice and faces
    king: t("King"),
    pirate: t("Pirate"),
    mermaid: t("Mermaid"),
    black: t("Black"),
    blue: t("Blue"),
    red: t("Red"),
    yellow: t("Yellow"),
    flag: t("Flag"),
    // The choices of rules
    any: t("As they fall"),
    solvable: t("Only solvable ones"),
    preferred: t("Earns more"),
    required: t("Is required"),
    optional: t("Makes no difference"),
    all: t("All of them score"),
    fastest: t("The fastest scores"),
    recount: t("The true result counts"),
    void: t("The answer is void"),
    first_roll: t("Only at a turn's first roll"),
    any_roll: t("At any roll"),
    next_sets_colour: t("The next plain die sets the colour"),
    free: t("Any die may follow"),
  };
}

/** @param {string} name A game that was added from outside has its own names shown. */
export function titleOf(name) {
  const known = titles();
  return Object.hasOwn(known, name) ? known[name] : capitalised(name.replaceAll("_", " "));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
