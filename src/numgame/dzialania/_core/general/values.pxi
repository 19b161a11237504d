# A set of values, in one block of memory. With room for n values, it has:
#   values   n, in the order in which they came
#   slots    a hash table of 2n, each 0 or 1 + an index into `values`
#   filter   8 bits for each slot, set by the hash. Most look-ups miss, and end at one clear bit.
#   chains   n, for residues: the chain, PLUS or TIMES, of the step that first made each

cdef struct ValueSet:
    Value* values
    uint32_t* slots
    uint8_t* filter
    uint8_t* chains
    Py_ssize_t count
    Py_ssize_t room
    int shift  # from a hash to its bit of the filter
    u64 bottom_weight  # 0 for residues, whose bottom is no part of their identity
    bint has_inverses


cdef enum:
    BYTES_FOR_A_VALUE = 16 + 2 * 4 + 2 + 1
    LEAST_ROOM = 16


cdef inline u64 bit_of(const ValueSet* found, Value value) noexcept nogil:
    cdef u64 key = <u64>value.top + <u64>value.bottom * found.bottom_weight
    return key * 0x9E3779B97F4A7C15ULL >> found.shift


cdef inline uint32_t* slot_of(const ValueSet* found, Value value, u64 bit) noexcept nogil:
    """The value's slot, or the empty one where it would go."""
    cdef u64 slot = bit >> 3
    cdef const Value* held
    while found.slots[slot]:
        held = &found.values[found.slots[slot] - 1]
        if held.top == value.top and (held.bottom == value.bottom or not found.bottom_weight):
            break
        slot = (slot + 1) & <u64>(2 * found.room - 1)
    return &found.slots[slot]


cdef inline bint holds(const ValueSet* found, Value value) noexcept nogil:
    cdef u64 bit = bit_of(found, value)
    return found.filter[bit >> 3] >> (bit & 7) & 1 and slot_of(found, value, bit)[0] != 0


cdef inline void add(ValueSet* found, Value value, int chain) noexcept nogil:
    """There must be room."""
    cdef u64 bit = bit_of(found, value)
    cdef uint32_t* slot = slot_of(found, value, bit)
    if not slot[0]:
        found.filter[bit >> 3] |= 1 << (bit & 7)
        found.values[found.count] = value
        found.chains[found.count] = chain
        found.count += 1
        slot[0] = found.count


cdef void empty(ValueSet* found) noexcept nogil:
    memset(found.slots, 0, 2 * found.room * (sizeof(uint32_t) + 1))
    found.count = 0
    found.has_inverses = False


cdef bint move_to(ValueSet* found, Py_ssize_t room, bint modular) noexcept nogil:
    """Give it this room, a power of two. If there is no memory, nothing changes."""
    cdef ValueSet old = found[0]
    cdef Value* block = <Value*>malloc(room * BYTES_FOR_A_VALUE)
    cdef Py_ssize_t index
    if block == NULL:
        return False
    found.values = block
    found.slots = <uint32_t*>(block + room)
    found.filter = <uint8_t*>(found.slots + 2 * room)
    found.chains = found.filter + 2 * room
    found.room = room
    found.shift = 64 - highest_bit(16 * room)
    found.bottom_weight = 0 if modular else 0xC2B2AE3D27D4EB4FULL
    empty(found)
    for index in range(old.count):
        add(found, old.values[index], old.chains[index])
    free(old.values)
    return True
