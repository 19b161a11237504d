"""Exact steps, the expressions that they make, and their text. Each file uses only those above."""

include "exact/table.pxi"
include "exact/values.pxi"
include "exact/calculator.pxi"
include "exact/text.pxi"
include "exact/tree.pxi"
include "exact/tidy.pxi"
include "exact/plain_answer.pxi"
