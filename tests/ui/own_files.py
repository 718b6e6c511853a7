"""Small files for a visitor to upload."""

import numpy as np

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
TREES = ("ash", "elm", "oak")
#: No column of this can be the class.
MEASUREMENTS = ("x,y\n" + "".join(f"{row * 0.37:.2f},{row * 0.91:.2f}\n" for row in range(40))).encode()
UNNAMED_MATRIX = b"1,-1,0\n-1,1,1\n1,1,-1\n"
SHORT_MATRIX = b"1,-1\n-1,1\n"


def table(seed=0, *, n_rows=60, features=("girth", "height"), classes=TREES):
    """Two features, and two columns that can be the class. `species` is the one that is guessed."""
    rng = np.random.default_rng(seed)
    lines = [",".join([*features, "plot", "species"])]
    for row in range(n_rows):
        first, second = rng.normal([row % 3, row // 3 % 3])
        lines.append(f"{first:.3f},{second:.3f},{'pqr'[row // 3 % 3]},{classes[row % 3]}")
    return "\n".join(lines).encode()


def named_matrix(classes=TREES):
    """Its rows are not in the order of the classes."""
    first, second, third = classes
    return f"class,a,b,c\n{third},1,-1,-1\n{first},-1,1,-1\n{second},-1,-1,1\n".encode()
