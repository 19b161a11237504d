"""Learns Farkle against the exact player: `python docs/train_farkle.py [steps]`.

The agent is Q-learning with a logistic model of 50 weights. It learns from winning and losing
alone. The regret only measures it: how much of its chance to win it gives away in a game.
"""

import sys
from itertools import combinations_with_replacement

import numpy as np

from dice import farkle
from numgame.envs import farkle_vector_env

GAMES, REPORTS, EXPLORING = 1024, 10, 0.02

# What each set of dice scores, as a share of the goal. A set's key is a sum over its dice.
KEY = np.array([0, *7 ** np.arange(6)])
POINTS = np.zeros(7**6)
for count in range(1, 7):
    for dice in combinations_with_replacement(range(1, 7), count):
        POINTS[KEY[list(dice)].sum()] = farkle.score(dice) / farkle.STANDARD.goal
KEEPS = np.arange(128)[:, None] >> np.arange(6) & 1


def legal_moves(observations, masks):
    """For every legal move of every game: the game, the action, and the features."""
    games, actions = np.nonzero(masks)
    seen, kept = observations[games], KEEPS[actions]
    roll = seen[:, :6].astype(int)
    held = seen[:, 6] + POINTS[(KEY[roll] * kept).sum(axis=1)]
    left = np.count_nonzero(roll, axis=1) - kept.sum(axis=1)  # 0 is hot dice
    kind = np.where(actions >= 64, 6, left)  # a bank, or a roll of so many dice
    mine, theirs = seen[:, 9], seen[:, 12]
    late, lead, stake = np.maximum(mine, theirs), mine - theirs, np.minimum(held, 1 - mine)
    features, moves = np.zeros((len(games), 8 + 7 * 6)), np.arange(len(games))
    features[:, :8] = np.transpose(
        [*(lead * late**power for power in (0, 1, 4, 12)), late, late**4, lead**3, lead**2]
    )
    own = [0.1, stake, stake**2, stake * late, stake * lead, (mine + held >= 1) * 0.5]
    for column, values in enumerate(own):
        features[moves, 8 + 6 * kind + column] = values
    return games, actions, features


def best_of_each(games, values):
    """For each game that has a move, the place of its best one."""
    order = np.lexsort((values, games))
    return order[np.diff(games[order], append=GAMES) != 0]


def train(steps):
    env, chance = farkle_vector_env(GAMES, bots="best-duel", regret=True), np.random.default_rng(1)
    observations, info = env.reset(seed=1)
    weights, chosen = np.zeros(50), np.zeros((GAMES, 50))
    curvature, rewards = GAMES * np.eye(50), np.zeros(GAMES)
    regret = finished = won = 0
    for step in range(1, steps + 1):
        games, legal, features = legal_moves(observations, info["action_mask"])
        values = 1 / (1 + np.exp(-features @ weights))

        # Move the value of the last move towards what came of it.
        best, targets = best_of_each(games, values), (rewards > 0) * 1.0
        targets[games[best]] = values[best]
        expected = 1 / (1 + np.exp(-chosen @ weights))
        curvature += 0.02 * (chosen.T @ chosen / 4 + 0.02 * np.eye(50) - curvature)
        rate = 0.5 * (1 - step / steps) ** 3 + 0.002
        weights += rate * np.linalg.solve(curvature, chosen.T @ (targets - expected))

        explores = chance.random(GAMES) < EXPLORING * (1 - step / steps)
        picked = best_of_each(games, np.where(explores[games], chance.random(len(games)), values))
        actions, chosen = np.zeros(GAMES, int), np.zeros((GAMES, 50))
        actions[games[picked]], chosen[games[picked]] = legal[picked], features[picked]
        observations, rewards, ended, _, info = env.step(actions)

        regret += info["regret"].sum()
        finished, won = finished + ended.sum(), won + (rewards > 0).sum()
        if step % (steps // REPORTS) == 0:
            regret, won = regret / max(finished, 1), won / max(finished, 1)
            print(f"{step * GAMES:>9,} moves: regret {regret:.1%} a game, wins {won:.1%}")
            regret = finished = won = 0


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 6000)
