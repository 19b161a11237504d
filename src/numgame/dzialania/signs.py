"""The signs that some rules let a player write."""

from numgame.dzialania._core.expression import OPERATORS, Calculator
from numgame.dzialania.rules import Rules


def allowed_signs(rules: Rules) -> dict[str, str]:
    """Each allowed operator's name, such as "sqrt", and its sign on paper, such as "√"."""
    calculator = Calculator(rules)
    return {
        sign: row.text.strip("{}(), ") for sign, row in OPERATORS.items() if calculator.allows(sign)
    }
