// Plays each game over HTTP with the types that openapi-typescript generates. It uses no cast.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type View = Schemas["DzialaniaView"] | Schemas["FarkleView"] | Schemas["SkullKingView"];
type Event = Schemas["DzialaniaEvent"] | Schemas["FarkleEvent"] | Schemas["SkullkingEvent"];

declare const process: { argv: string[] };
const api = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>(reply: { data?: T; error?: Schemas["Problem"] }): T {
  if (reply.data === undefined) throw new Error(JSON.stringify(reply.error));
  return reply.data;
}

function length(view: View): number | null {
  if (view.game === "farkle") return view.rules.goal;
  return view.game === "dzialania" ? view.rules.deals : view.rules.rounds;
}

function diceRolled(event: Event): number {
  if (event.type !== "rolled") return 0;
  return event.dice ? event.dice.length : Number(event.die.length > 0);
}

async function play(game: View["game"], rules: Record<string, number>, bot: string, typed: string) {
  const players = ["Ala", "Bot 1", "Bot 2"];
  const body = { game, players, rules, seed: 1, bots: [null, bot, bot] };
  const seating = ok(await api.POST("/matches", { body }));
  const params = { path: { match: seating.match } };
  const seat = { params, headers: { Authorization: `Bearer ${seating.tokens?.[0]}` } };
  let view = ok(await api.GET("/matches/{match}", seat));

  const send = (action: Schemas["Action"]) =>
    api.POST("/matches/{match}/actions", { ...seat, body: { action, ticket: view.ticket } });
  const choices = [
    async () => ok(await api.POST("/matches/{match}/parse", { ...seat, body: { text: typed } })),
    async () => ok(await api.GET("/matches/{match}/moves", seat))[0].action,
    async () => ok(await api.GET("/matches/{match}/advice", seat))[0].action,
    async () => ok(await api.GET("/matches/{match}/hint", seat)),
    async () => ok(await api.GET("/matches/{match}/actions", seat))[0],
  ];

  const { error } = await send({ type: "ready" });
  let moves = 0;
  while (!view.is_over) view = ok(await send(await choices[moves++ % choices.length]()));

  const events = ok(await api.GET("/matches/{match}/events", seat));
  const review = ok(await api.GET("/matches/{match}/review", { params }));
  const best: Schemas["Action"] = review.decisions[0].best.action;
  const record = ok(await api.GET("/matches/{match}/record", { params }));
  ok(await api.POST("/records", { body: { record } }));
  ok(await api.POST("/matches", { body: { game, players, rules: view.rules } }));
  return {
    length: length(view),
    refused: [error?.code, error?.details.phrase],
    chose_in_every_way: moves >= choices.length && best.type.length > 0,
    rolled: events.some((event) => diceRolled(event) > 0),
  };
}

export function wrongCalls(view: View, event: Event) {
  // @ts-expect-error: a bid needs its tricks
  const bid: Schemas["Action"] = { type: "bid" };
  // @ts-expect-error: only Farkle's rules have a goal
  const goal: number = view.rules.goal;
  // @ts-expect-error: Skull King's "rolled" has no dice
  const dice: number[] = event.type === "rolled" ? event.dice : [];
  return [bid, goal, dice];
}

const deal = { cards: [3, 3, 8, 8], target: 24 };
console.log(
  JSON.stringify({
    dzialania: await play("dzialania", { deals: 5 }, "casual", "pass"),
    farkle: await play("farkle", { goal: 3000 }, "random", "b"),
    skullking: await play("skullking", { rounds: 3 }, "random", "1"),
    helpers: [
      ok(await api.POST("/games/dzialania/check", { body: { ...deal, text: "8/(3-8/3)" } })).exact,
      ok(await api.POST("/games/farkle/score", { body: { roll: [1, 5] } })).points,
      ok(await api.POST("/games/farkle/advise", { body: { roll: [1, 5] } })).moves.length > 0,
      ok(await api.POST("/games/skullking/trick", { body: { faces: ["pirate", "king"] } })).winner,
      ok(await api.POST("/tables", { body: { game: "farkle", open_seats: 2 } })).code.length > 0,
    ],
  }),
);
