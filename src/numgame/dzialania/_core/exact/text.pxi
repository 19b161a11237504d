# How an expression is written for people, by the table's patterns such as "{} × {}".

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memcpy, strlen


cdef struct Text:
    char* bytes  # UTF-8
    size_t length, room
    bint ascii


cdef str line_of(Expression expression, bint ascii, bint as_step):
    """All of the expression; or `as_step` only its last step, on values: "55 × 6 = 330"."""
    cdef Text text = Text(NULL, 0, 0, ascii)
    try:
        write_expression(&text, expression, as_step)
        if as_step:
            write(&text, b" = ", 3)
            write_value(&text, expression)
        return text.bytes[:text.length].decode()
    finally:
        PyMem_Free(text.bytes)


cdef int write_expression(Text* text, Expression expression, bint as_step) except -1:
    cdef const char* pattern = pattern_of(expression.code, text.ascii)
    cdef Expression operand = expression.left
    cdef bint bracket, is_second = False
    cdef size_t length
    if expression.code == CARD:
        return write_value(text, expression)
    if expression.code == NUMERAL:
        return write_str(text, numeral_text(expression.spelling[0], expression.spelling[1]))
    while pattern[0]:
        if pattern[0] != c"{":
            length = 1
            while pattern[length] and pattern[length] != c"{":
                length += 1
            write(text, pattern, length)
            pattern += length
            continue
        if operand.code == CARD or is_closed(expression.code, text.ascii):
            bracket = False
        elif as_step and operand.code != NUMERAL:
            bracket = is_signed_or_fraction(operand) or (
                expression.code == NEGATION and operand.code != CARD
            )
        else:
            bracket = needs_bracket(expression.code, operand, is_second, text.ascii)
        if bracket:
            write(text, b"(", 1)
        if as_step and operand.code != NUMERAL:
            write_value(text, operand)
        else:
            write_expression(text, operand, False)
        if bracket:
            write(text, b")", 1)
        pattern, operand, is_second = pattern + 2, expression.right, True
    return 0


cdef inline const char* pattern_of(int code, bint ascii) noexcept:
    return TABLE[code].ascii if ascii else TABLE[code].text


cdef bint is_closed(int code, bint ascii) noexcept:
    """Whether it is a number, or has brackets of its own, as sqrt(9) does."""
    if TABLE[code].precedence < TABLE[<int>SQUARE_ROOT].precedence:  # a sign between, or a minus
        return False
    cdef const char* pattern = pattern_of(code, ascii)
    return pattern == NULL or pattern[strlen(pattern) - 1] == c")"


cdef bint needs_bracket(int code, Expression operand, bint is_second, bint ascii) noexcept:
    if TABLE[code].chain != PLUS and TABLE[code].chain != TIMES:
        return not is_closed(operand.code, ascii)  # people disagree on √4!, −2 ^ 2 and 2 ^ 3 ^ 2
    if TABLE[operand.code].precedence < TABLE[code].precedence + is_second:
        return True
    while is_second and TABLE[operand.code].chain == TIMES:
        operand = operand.left
    return is_second and operand.code == NEGATION  # never two signs running


cdef bint is_signed_or_fraction(Expression part):
    if part.number.bottom:
        return part.number.bottom != 1 or part.number.top < 0
    return type(part.known) is not int or part.known < 0


cdef int write_value(Text* text, Expression part) except -1:
    if not part.number.bottom:
        return write_str(text, str(part.known).replace("-", "-" if text.ascii else "−"))
    if part.number.top < 0:
        write_str(text, "-" if text.ascii else "−")
    write_digits(text, max(part.number.top, -part.number.top))
    if part.number.bottom != 1:
        write(text, b"/", 1)
        write_digits(text, part.number.bottom)
    return 0


cdef int write_digits(Text* text, unsigned long long whole) except -1:
    cdef char digit = c"0" + whole % 10
    if whole >= 10:
        write_digits(text, whole // 10)
    return write(text, &digit, 1)


cdef int write_str(Text* text, str part) except -1:
    cdef bytes encoded = part.encode()
    return write(text, encoded, len(encoded))


cdef inline int write(Text* text, const char* part, size_t length) except -1:
    if text.length + length >= text.room:
        make_room(text, 2 * (text.length + length) + 128)
    memcpy(text.bytes + text.length, part, length)
    text.length += length
    return 0


cdef int make_room(Text* text, size_t room) except -1:
    cdef char* larger = <char*>PyMem_Realloc(text.bytes, room)
    if larger == NULL:
        raise MemoryError
    text.bytes, text.room = larger, room
    return 0
