# Fractions of any size, such as 100! / 7, as residues modulo a prime that was drawn at random.
# A value's `top` is its residue times 2**64 (Montgomery's form, in which a product needs no
# division). Its `bottom` is the inverse in the same form, once `invert_all` has put it there.

cdef extern from *:
    const i64 PRIME "INT64_C(4510609478302799357)"
    const u64 PRIME_INVERSE "UINT64_C(9881448113901465429)"  # modulo 2**64
    const i64 RESCALE "INT64_C(4276809141207443686)"  # 2**128 modulo the prime


cdef inline i64 wrapped(i64 residue) noexcept nogil:
    """Of a residue from minus the prime up."""
    return residue + (PRIME & (residue >> 63))


cdef inline i64 residue_product(i64 a, i64 b) noexcept nogil:
    cdef u128 product = <u128><u64>a * <u64>b
    cdef u128 correction = <u128>(<u64>product * PRIME_INVERSE) * <u64>PRIME
    return wrapped(<i64>(product >> 64) - <i64>(correction >> 64))


cdef inline i64 residue_of(i64 whole) noexcept nogil:
    return residue_product(wrapped(whole), RESCALE)


cdef inline i64 whole_of(i64 residue) noexcept nogil:
    """The whole number nearest to 0 that has this residue."""
    cdef i64 plain = residue_product(residue, 1)
    return plain - PRIME if plain > PRIME // 2 else plain


cdef i64 residue_inverse(i64 residue) noexcept nogil:
    """By Fermat's little theorem."""
    cdef i64 inverse = residue, exponent = (PRIME - 2) >> 1
    while exponent:
        residue = residue_product(residue, residue)
        if exponent & 1:
            inverse = residue_product(inverse, residue)
        exponent >>= 1
    return inverse


cdef void invert_all(Value* values, Py_ssize_t count) noexcept nogil:
    """With one inversion, of the product of them all. The `bottom` of 0 means nothing."""
    cdef i64 running = residue_of(1)
    cdef Py_ssize_t index
    for index in range(count):
        values[index].bottom = running
        if values[index].top:
            running = residue_product(running, values[index].top)
    running = residue_inverse(running)
    for index in reversed(range(count)):
        if values[index].top:
            values[index].bottom = residue_product(values[index].bottom, running)
            running = residue_product(running, values[index].top)
