// Going on without someone: a bot takes their seat, and they can take it back.

import { h } from "./dom.js";
import { t } from "./language.js";
import { isClass } from "./seats.js";
import { button, drawer } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Table} from "./table.js" */
/** @import {View} from "./types.js" */

const MOST_OFFERS = 3;

/** @type {(table: Table, view: View, seat: number) => Child} */
function toggle(table, view, seat) {
  const name = view.names[seat];
  const back =
    seat === view.seat ? t("Take my seat back") : t("Give the seat back to {name}", { name });
  const isBot = Boolean(view.bots[seat]);
  return button(isBot ? back : t("Let a bot play for {name}", { name }), () =>
    table.setBot(seat, !isBot),
  );
}

/** @type {(table: Table, view: View) => Child} What any player is offered, when it applies. */
export function drawAbsences(table, view) {
  if (view.seat === null && !table.place.tableToken) return null;
  /** @type {(text: string, seat: number) => Child} */
  const offer = (text, seat) => h("p.panel.banner", { key: seat }, text, toggle(table, view, seat));
  const away = table.view.absent.filter(
    (seat) => seat !== view.seat && view.to_act.includes(seat) && !view.bots[seat],
  );
  const isHostAway = table.view.host_is_absent && !table.place.tableToken;
  // A class does not wait for one pupil, and its host has every seat in a drawer.
  const mayHandOver = !isClass(view) || isHostAway;
  const resume = button(t("Resume"), () => table.direct("resume", { body: {} }));
  return [
    view.seat !== null && view.bots[view.seat] && offer(t("A bot is playing for you."), view.seat),
    mayHandOver &&
      away
        .slice(0, MOST_OFFERS)
        .map((seat) => offer(t("{name} seems to be away.", { name: view.names[seat] }), seat)),
    view.paused && isHostAway && h("p.panel.banner", {}, t("The host seems to be away."), resume),
  ];
}

/** @type {(table: Table, view: View) => Child} The host may change any seat, at any time. */
export function drawStandIns(table, view) {
  const buttons = table.view.names.map((_, seat) => toggle(table, view, seat));
  return (
    table.place.tableToken && drawer(t("Is someone away?"), false, h("div.stack", {}, buttons))
  );
}
