"""Packs a list of ints for numpy. In Python that takes as long as the search of a hand."""

from cpython.long cimport PyLong_AsLongLongAndOverflow


def packed(values):
    """The members of a list or a tuple as 64-bit words, or None unless each is an int that fits."""
    cdef tuple members = tuple(values)
    cdef bytearray words = bytearray(len(members) * sizeof(long long))
    cdef long long* word = <long long*><char*>words
    cdef int overflow = 0
    for member in members:
        if type(member) is not int:
            return None
        word[0] = PyLong_AsLongLongAndOverflow(member, &overflow)
        if overflow:
            return None
        word += 1
    return words
