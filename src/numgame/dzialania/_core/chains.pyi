# Only other Cython modules use this one: its contract is chains.pxd.
