"""The one rule by which an accuracy or a gain is rounded for a reader."""

import math

#: A float's decimals beyond these are noise from the arithmetic that made it.
TRUE_DECIMALS = 9


def rounded(value: float, digits: int = 1) -> float:
    """Round to the nearest, and a half away from zero, as a spreadsheet does. NaN stays NaN.

    Halves are common: 1,627 of 2,000 rows is 81.35%. Python and NumPy would each decide that one by the
    float's last bits, and not always alike.
    """
    if math.isnan(value):
        return value
    scale = 10**digits
    size = round(abs(value) * scale, TRUE_DECIMALS - digits)
    nearest = math.floor(size + 0.5)
    if value < 0:
        nearest = -nearest  # As an integer, which has no −0.
    return nearest / scale
