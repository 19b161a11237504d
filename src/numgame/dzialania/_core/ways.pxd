from numgame.dzialania._core.arithmetic cimport u64
from numgame.dzialania._core.exact cimport Calculator
from numgame.dzialania._core.hand cimport Hand
from numgame.dzialania._core.expression cimport Expression


cdef Expression one_way(Hand hand, Calculator calculator, int mask, u64 value)
cdef object every_way(Hand hand, Calculator calculator, bint optional, u64 value)
