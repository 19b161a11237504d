# Only other Cython modules use this one: its contract is float_search.pxd.
