// The fields of the protocol that this page reads. /openapi.json has them all.

/**
 * @typedef {{type: string} & Record<string, any>} Action
 * @typedef {{number: number, type: string, text: string} & Record<string, any>} MatchEvent
 * @typedef {{action: Action, label: string, points: number | null}} Move
 * @typedef {{label: string, value: number, unit: string, exact: boolean, reason: string}} AdvisedMove
 * @typedef {{legal: boolean, value: number | null, distance: number | null, message: string, code: string}} Verdict
 * @typedef {{text: string, code: string}} Sentence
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
 * @property {string[]} bot_names
 * @property {Rules} rules
 * @property {{hints: boolean, move_seconds: number | null}} options
 * @property {string | null} match
 * @property {string | null} previous_match
 * @property {number | null} seat
 * @property {number[]} absent
 * @property {boolean} host_is_absent
 * @property {string | null} address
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
 * @property {string | null} [difficulty]
 * @property {DealResult | null} last_deal
 */

/**
 * @typedef {object} FarkleView
 * @property {number} goal
 * @property {number | null} turn
 * @property {number[]} roll
 * @property {number} turn_points
 * @property {number} least_bank
 * @property {boolean[]} opened
 * @property {number[]} farkles
 * @property {boolean} final_round
 * @property {number} [bonus]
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
 * @property {(number | null)[]} bids
 * @property {number[]} tricks
 * @property {number[]} bonuses
 * @property {{bids: number[], tricks: number[], bonuses: number[], points: number[], totals: number[]}[]} pad
 */

/**
 * @typedef {object} Decision
 * @property {number} seat
 * @property {number} turn
 * @property {number[]} roll
 * @property {number[]} scores
 * @property {AdvisedMove} move
 * @property {AdvisedMove} best
 * @property {number} cost
 */

/**
 * @typedef {object} Review
 * @property {string} unit
 * @property {{text: string}[]} notes
 * @property {Decision[]} decisions
 * @property {Record<string, number>[]} players
 * @property {{at: number, chances: number[], exact: boolean}[]} chart
 */

/**
 * What a game adds to the screen of a match.
 * @typedef {object} Board
 * @property {(number: number) => string} turn Names one, in a review.
 * @property {() => string} stage How far the match has come.
 * @property {() => import("./dom.js").Child} draw
 * @property {() => import("./dom.js").Child} [aside]
 * @property {(seat: number) => {score?: number, note?: string, isActive?: boolean}} [seat]
 * @property {() => boolean} [hasResults] For the host to download as a spreadsheet.
 * @property {(seconds: number) => void} [onClock]
 * @property {() => Promise<string[]>} [hints] By stages, in place of the referee's advice.
 */

export {};
