# Writes each sum as a + b − c − d and each product as a × b ÷ c ÷ d, largest first.
#
# That order needs the fewest brackets, and adds no negative or fractional step. A division that
# comes out whole goes early, which keeps the values small: 50 × (9 ÷ 25) becomes 50 ÷ 25 × 9.


cdef Expression tidy(Calculator calculator, Expression expression):
    if expression is None or expression.left is None or calculator.in_order:
        return expression
    cdef int code = expression.code, chain = TABLE[code].chain
    cdef Expression left = expression.left, right = expression.right
    cdef bint is_chain = chain == PLUS or chain == TIMES
    if is_chain and (TABLE[left.code].chain == chain or TABLE[right.code].chain == chain):
        try:
            return tidy_chain(calculator, expression, chain)
        except ForbiddenStep:  # it passes `max_value`, or needs a × that the rules lack
            pass
    elif is_chain and code == chain and is_less(left, right):
        left, right = right, left
    left, right = tidy(calculator, left), tidy(calculator, right)
    if left is expression.left and right is expression.right:
        return expression
    return step(calculator, code, left, right)


cdef Expression tidy_chain(Calculator calculator, Expression expression, int forward):
    cdef list kept = [], undone = []
    cdef Expression chain, part
    cdef int place
    gather(calculator, expression, forward, kept, undone)
    chain = kept.pop(first_divisible(kept, undone) if forward == TIMES else 0)
    for part in kept:
        place = divisor_of(chain, undone) if forward == TIMES else -1
        while place >= 0:
            chain = step(calculator, OVER, chain, undone.pop(place))
            place = divisor_of(chain, undone)
        chain = step(calculator, forward, chain, part)
    for part in undone:
        chain = step(calculator, TABLE[forward].inverse, chain, part)
    return chain


cdef int gather(
    Calculator calculator, Expression part, int forward, list kept, list undone
) except -1:
    cdef Py_ssize_t place = 0
    if TABLE[part.code].chain == forward:
        gather(calculator, part.left, forward, kept, undone)
        if part.code == forward:
            return gather(calculator, part.right, forward, kept, undone)
        return gather(calculator, part.right, forward, undone, kept)
    while place < len(kept) and not is_less(<Expression>kept[place], part):
        place += 1
    kept.insert(place, tidy(calculator, part))
    return 0


cdef int is_less(Expression a, Expression b) except -1:
    cdef Number gap
    if small_result(MINUS, a.number, b.number, &gap):
        return gap.top < 0
    return a.exact() < b.exact()


cdef int divisor_of(Expression dividend, list divisors) except -2:
    cdef Expression divisor
    cdef Number quotient
    cdef int place
    for place in range(len(divisors)):
        divisor = <Expression>divisors[place]
        if small_result(OVER, dividend.number, divisor.number, &quotient):
            if quotient.bottom == 1:
                return place
        elif dividend.exact() % divisor.exact() == 0:
            return place
    return -1


cdef int first_divisible(list factors, list divisors) except -1:
    cdef int place
    for place in range(len(factors)):
        if divisor_of(<Expression>factors[place], divisors) >= 0:
            return place
    return 0
