# What each move costs a player in chances to win, beside the best move. The judge is a `best-duel`
# player with the solved game of two.
#
# A bot needs no value of rolling from `top` on, since it banks there. A learner may roll on, so the
# judge then solves the turn further. For example, with 9,900 banked and one 1 among three dice, a
# bank wins and costs 0. Rolling on farkles with the chance 4/9, so costs 4/9 of what a farkle does.

cdef struct Costs:
    # By the place of the keep among the roll's. A bank that is not allowed costs infinitely much.
    double rolling[MOST_KEEPS]
    double banking[MOST_KEEPS]


cdef void weigh_keeps(
    Player judge, const Position* position, int roll, Costs* costs
) noexcept nogil:
    cdef int place, first = judge.cup.starts[roll], count = judge.cup.starts[roll + 1] - first
    cdef long long most = judge.after(position, first).kept.points
    cdef double best = 0
    cdef Move move
    judge.study(position, False)
    cdef bint goes_further = most >= judge.studied.top
    if goes_further:
        judge.solve(min(most + 1, <long long>judge.space.highest_top))
    for place in range(count):
        move = judge.after(position, first + place)
        costs.banking[place] = judge.bank_value(move) if move.kept.may_bank else -INFINITY
        if move.kept.points >= judge.studied.top:  # so far up, every bank wins
            move.kept.points, move.kept.bonuses = judge.studied.top - 1, 0
        costs.rolling[place] = judge.roll_value(judge.studied, move)
        best = max(best, costs.banking[place], costs.rolling[place])
    for place in range(count):
        costs.banking[place] = best - costs.banking[place]
        costs.rolling[place] = best - costs.rolling[place]
    if goes_further:  # so that no later cost depends on this roll, even in its last digit
        judge.valuation.forget()
