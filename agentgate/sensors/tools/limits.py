"""``confirm_above``: which values need the user's yes even though they have a source."""

from decimal import Decimal

from agentgate.sensors.tools.arguments import Argument
from agentgate.sensors.tools.mentions import numbers_in
from agentgate.sensors.tools.policy import ToolPolicy

_LONGEST_NUMBER = 80


def as_number(value: object) -> Decimal | None:
    """The value of a number, or of a string that holds a plain one."""
    try:
        number = Decimal(str(value)[: _LONGEST_NUMBER + 1])
    except ArithmeticError:
        return None
    return number if number.is_finite() and len(str(value)) <= _LONGEST_NUMBER else None


def limit_passed(argument: Argument, policy: ToolPolicy) -> Decimal | None:
    """The operator's limit, if this value is above it or cannot be shown to be within it."""
    setting, value = policy.for_argument(argument.steps).confirm_above, argument.value
    if setting is None or value in (None, "") or isinstance(value, bool):
        return None
    limit = Decimal(str(setting)).normalize()
    if (number := as_number(value)) is not None:
        return limit if number.copy_abs() > limit else None
    own_key = max(at for at, step in enumerate(argument.steps) if isinstance(step, str))
    if policy.for_argument(argument.steps[:own_key]).confirm_above == setting:
        return None  # The limit is on an enclosing object, and this is its currency or its note.
    text = str(value)
    readings = [n for found in numbers_in(text[:_LONGEST_NUMBER]) for n in found.values]
    within = readings and len(text) <= _LONGEST_NUMBER and max(map(abs, readings)) <= limit
    return None if within else limit
