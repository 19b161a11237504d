// The fields of the protocol that this page reads. /openapi.json has them all.

/**
 * @typedef {{type: string} & Record<string, any>} Action
 * @typedef {{number: number, type: string, text: string} & Record<string, any>} MatchEvent
 * @typedef {{action: Action, label: string, points: number | null}} Move
 * @typedef {{label: string, value: number, unit: string, reason: string}} AdvisedMove
 * @typedef {{legal: boolean, value: number | null, message: string, exact: boolean}} Verdict
 * @typedef {Record<string, any>} Rules
 */

/**
 * @typedef {object} GameInfo
 * @property {number} fewest_players
 * @property {number} most_players
 * @property {string[]} bots
 * @property {string} usual_bot
 * @property {Record<string, Rules>} presets
 */

/**
 * @typedef {object} TableView
 * @property {string} code
 * @property {string} game
 * @property {string[]} names
 * @property {number} open_seats
 * @property {string[]} bots
 * @property {string | null} match
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string[]} names
 * @property {number | null} seat
 * @property {number[]} to_act
 * @property {number[]} scores
 * @property {boolean} is_over
 * @property {number[]} winners
 * @property {number} last_event
 * @property {number} ticket
 * @property {Rules} rules
 * @property {(string | null)[]} bots
 * @property {{hints: boolean}} options
 * @property {string} chance
 * @property {{type: string} | null} chance_due
 * @property {boolean} paused
 * @property {boolean} waiting_for_ready
 * @property {number[]} resigned
 * @property {number | null} move_time_left
 * @property {number | null} [time_left]
 */

/**
 * @typedef {object} DealResult
 * @property {number} deal
 * @property {number[]} cards
 * @property {number} target
 * @property {(string | null)[]} answers
 * @property {Verdict[]} verdicts
 * @property {number[]} points
 * @property {string | null} best
 * @property {boolean} is_best
 */

/**
 * @typedef {object} DzialaniaView
 * @property {number} deal
 * @property {number} deals
 * @property {number | null} target
 * @property {number[]} cards
 * @property {string | null} answer
 * @property {Action | null} send
 * @property {DealResult | null} last_deal
 */

/**
 * @typedef {object} FarkleView
 * @property {number} goal
 * @property {number | null} turn
 * @property {number[]} roll
 * @property {number} turn_points
 * @property {boolean} final_round
 * @property {number[]} [places]
 * @property {number[]} [rolling]
 */

/**
 * @typedef {object} SkullKingView
 * @property {number} round
 * @property {number} rounds
 * @property {number | null} leader
 * @property {string[]} hand
 * @property {{seat: number, die: string}[]} trick
 * @property {{bids: number[], tricks: number[], points: number[], totals: number[]}[]} pad
 */

/**
 * @typedef {object} Review
 * @property {string} unit
 * @property {{seat: number, move: AdvisedMove, best: AdvisedMove, cost: number}[]} decisions
 * @property {{decisions: number, lost_to_skill: number, lost_to_luck: number}[]} players
 * @property {{at: number, chances: number[]}[]} chart
 */

/**
 * What a game adds to the screen of a match.
 * @typedef {object} Board
 * @property {() => string} stage How far the match has come.
 * @property {() => import("./dom.js").Child} draw
 * @property {() => import("./dom.js").Child} [aside]
 * @property {(seat: number) => {score?: number, note?: string, isActive?: boolean}} [seat]
 * @property {(seconds: number) => void} [onClock]
 */

export {};
