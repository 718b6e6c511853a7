"""What a run of a sweep scores: FLIP-ECOC, or one of the yardsticks that it is compared with."""

from typing import NamedTuple


class Method(NamedTuple):
    label: str
    #: A yardstick does no search, so it is fitted on the validation rows too.
    is_yardstick: bool = True
    #: Whether it starts from the code that the settings name.
    uses_code: bool = True
    #: Whether it is one net for all the classes, and not a learner for each column.
    is_one_net: bool = False


#: By the value of the `yardstick` setting, which is how links, flags and CSVs store a method.
METHODS = {
    "none": Method("None", is_yardstick=False),
    "all_rows": Method("Standard ECOC, all rows"),
    "output_code": Method("OutputCodeClassifier", uses_code=False),
    "mlp": Method("One multiclass MLP", uses_code=False, is_one_net=True),
}
