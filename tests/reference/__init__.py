"""Plain, slow twins of the native kernels. They share no code with the product."""
