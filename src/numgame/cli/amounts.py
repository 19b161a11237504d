"""Chances and points as people read them."""

from dice.table.messages import Unit


def about(text: str, exact: bool) -> str:
    return text if exact else f"about {text}"


def amount(value: float, unit: Unit, exact: bool = True) -> str:
    return about(f"{value:.1%}" if unit == "win_probability" else f"{value:.0f}", exact)
