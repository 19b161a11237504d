"""Offers the rules in `turn_rules.pxd` to Python.

A standing is (score, opened, farkles), and a race is (closer, leader, best, winner).
"""

cimport cython


cdef Standing standing_of(tuple standing):
    return Standing(standing[0], standing[1], standing[2])


cdef tuple as_tuple(Standing standing):
    return standing.score, standing.opened, standing.farkles


cdef tuple race_tuple(Race race):
    return race.closer, race.leader, race.best, race.winner


@cython.final
cdef class Rulebook:
    """Counts in steps of `unit` points. A threshold between two steps is rounded up."""

    def __cinit__(self, rules, unit=1):
        self.arguments = rules, unit
        self.book.goal = -(-rules.goal // unit)
        self.book.opening = -(-rules.opening // unit)
        self.book.minimum_bank = -(-rules.minimum_bank // unit)
        self.book.penalty = rules.farkle_penalty // unit
        self.book.bonus = rules.last_die_bonus // unit
        self.book.any_roll_counts = rules.penalty_counts == "any_roll"
        self.book.six_of_a_kind_wins = rules.six_of_a_kind_wins
        self.book.final_round = rules.final_round
        self.book.exact_finish = rules.exact_finish
        self.book.dice = rules.dice
        self.book.must_roll_hot_dice = rules.must_roll_hot_dice
        self.book.piggyback = rules.piggyback
        self.book.wilds_score_alone = rules.wilds_score_alone

    def __reduce__(self):
        return Rulebook, self.arguments

    @property
    def goal(self):
        return self.book.goal

    def first_standing(self):
        return as_tuple(first_standing(&self.book))

    def least_bank(self, bint opened):
        return least_bank(&self.book, opened)

    def after_keep(
        self, tuple standing, long long held, int bonuses, int dice, long long gain, bint hot
    ):
        """(the turn's points, its bonuses, whether it may bank, whether it overshoots)"""
        cdef Kept kept = after_keep(
            &self.book, standing_of(standing), held, bonuses, dice, gain, hot
        )
        return kept.points, kept.bonuses, kept.may_bank, kept.overshoots

    def is_stranded(self, long long score):
        return is_stranded(&self.book, score)

    def after_bank(self, tuple standing, long long points):
        return as_tuple(after_bank(standing_of(standing), points))

    def after_scoring_roll(self, tuple standing):
        return as_tuple(after_scoring_roll(&self.book, standing_of(standing)))

    def after_farkle(self, tuple standing, bint first_roll):
        """For the standing at the farkle, or at the start of its turn."""
        cdef Standing before = standing_of(standing)
        if not first_roll:
            before = after_scoring_roll(&self.book, before)
        return as_tuple(after_farkle(&self.book, before, first_roll))

    def may_bank(self, bint hot):
        return may_bank(&self.book, hot)

    def may_take_over(self, bint opened, bint hot):
        return may_take_over(&self.book, opened, hot)

    def bonus_for(self, int dice, int bonuses):
        return bonus_for(&self.book, dice, bonuses)

    def tries(self, int dice):
        return tries(&self.book, dice)

    def bonuses_worth(self, int count):
        return bonuses_worth(&self.book, 0, count)

    def wins_outright(self, tuple roll):
        cdef int dice[DICE]
        cdef int place, count = min(len(roll), <int>DICE)
        for place in range(count):
            dice[place] = roll[place]
        return wins_outright(&self.book, dice, count)

    def needed_to_lead(self, long long score, long long best):
        return needed_to_lead(score, best)

    def new_race(self):
        return race_tuple(new_race())

    def after_turn(self, tuple race, int players, int seat, long long score):
        cdef Race before = Race(race[0], race[1], race[2], race[3])
        return race_tuple(after_turn(&self.book, before, players, seat, score))
