from numgame._core.arithmetic cimport u64
from numgame._core.exact cimport Calculator
from numgame._core.hand cimport Hand
from numgame.expression cimport Expression


cdef Expression one_way(Hand hand, Calculator calculator, int mask, u64 value)
cdef object every_way(Hand hand, Calculator calculator, int least, u64 value)
