// Numbers, lists and codes as people type them.

import { t } from "./language.js";
import { Refusal } from "./screen.js";

const GROUPED = /^-?[1-9]\d{0,2}([ ,.]\d{3})+$/;
const LONGEST_RANGE = 100_000;

/**
 * Thousands may be grouped. Empty is null, and so are the words that an empty field shows.
 * @type {(label: string, typed: string) => number | null}
 */
export function wholeNumber(label, typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  const empty = ["", t("None"), t("No limit"), t("Optional")];
  if (empty.some((word) => word.toLowerCase() === text.toLowerCase())) return null;
  if (/^-?\d+$/.test(text) || GROUPED.test(text)) return Number(text.replace(/[ ,.]/g, ""));
  throw new Refusal(t("“{label}” takes whole numbers, not “{text}”", { label, text }));
}

/** @type {(label: string, typed: string) => number} */
export function neededNumber(label, typed) {
  const number = wholeNumber(label, typed);
  if (number === null) throw new Refusal(t("“{label}” needs a number", { label }));
  return number;
}

/**
 * Where spaces or semicolons part the numbers, a comma within one groups its thousands.
 * @type {(label: string, typed: string) => number[]} It may have ranges, such as 1-100.
 */
export function numberList(label, typed) {
  const plain = typed.normalize("NFKC").replace(/(\d)\s*(?:–|-\s|\s-\s)\s*(\d)/g, "$1-$2");
  const words = plain.split(/,?[\s;]+|,$/).filter(Boolean);
  if (words.length === 1 && /^[1-9]\d{0,2},[1-9]\d\d$/.test(words[0])) {
    throw new Refusal(
      t(
        "{label}: {text} could be one number or two. Leave out the comma, or put a space after it",
        { label, text: words[0] },
      ),
    );
  }
  /** @param {string} word */
  const isWhole = (word) =>
    word.split(/(?<=\d)-/).every((end) => !end.includes(",") || GROUPED.test(end)) &&
    (words.length > 1 || /,0|\d-/.test(word));
  return words
    .flatMap((word) => (isWhole(word) ? word : word.split(",").filter(Boolean)))
    .flatMap((word) => rangeIn(label, word));
}

/** @type {(label: string, word: string) => number[]} */
function rangeIn(label, word) {
  if (/^0\d\d$/.test(word)) {
    throw new Refusal(
      t("{label}: {text} looks like part of a number. Write thousands as 1000", {
        label,
        text: word,
      }),
    );
  }
  const ends = word.split(/(?<=\d)-/).map((end) => neededNumber(label, end));
  const [first, last = first] = ends;
  if (ends.length > 2 || last < first || last - first >= LONGEST_RANGE) {
    throw new Refusal(
      t("{label}: {text} must run upwards, over at most 100,000 numbers", { label, text: word }),
    );
  }
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** @param {string} typed A table's code, or its whole link. */
export function plainCode(typed) {
  const code = typed.match(/(?:table|watch)\/([^/\s]*)/i)?.[1] ?? typed;
  return code.toUpperCase().replace(/[^A-Z0-9]/g, "") || "-";
}
