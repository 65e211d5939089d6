"""The functions that authors use, in formulas and in Python exercises alike.

Each public function of these modules is one. `docs/functions.md` is made from their docstrings.
"""

from exercises.functions.draws import *  # noqa: F403
from exercises.functions.matrix import *  # noqa: F403
from exercises.functions.number import *  # noqa: F403
from exercises.functions.vector import *  # noqa: F403
