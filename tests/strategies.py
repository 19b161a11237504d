from dataclasses import replace

from hypothesis import strategies as st

from numgame import Rules
from numgame.dzialania.rules import WIDER

search_rules = st.builds(
    Rules,
    all_cards=st.sampled_from(["preferred", "required", "optional"]),
    fractions=st.booleans(),
    negatives=st.booleans(),
    max_factorial=st.sampled_from([None, None, 0, 3, 5, 12, 24, 100]),
    multiply=st.sampled_from([True, True, False]),
    divide=st.sampled_from([True, True, False]),
    max_value=st.sampled_from([None, None, 5, 30, 1000]),
)
cards = st.one_of(
    st.integers(0, 6),
    st.integers(0, 100),
    st.sampled_from([2, 4, 64, 1024, 2**19, 98, 99, 100, 999_999, 1_000_000]),
)
targets = st.one_of(st.integers(0, 30), st.integers(0, 1000), st.integers(0, 10**9))


def hands(most):
    return st.lists(cards, min_size=1, max_size=most)


any_rules = st.builds(
    replace,
    search_rules,
    **dict.fromkeys([*WIDER, "leading_minus"], st.booleans()),
    fractions=st.sampled_from([True, True, False]),
    negatives=st.sampled_from([True, True, False]),
)
