"""What a run of a sweep scores: FLIP-ECOC, or one of the yardsticks that it is compared with."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Method:
    label: str
    #: A yardstick does no search, so it is fitted on the validation rows too.
    is_yardstick: bool = True
    #: Whether it starts from the code that the settings name.
    uses_code: bool = True
    #: Whether it is one net for all the classes, and not a learner for each column.
    is_one_net: bool = False


FLIP_ECOC = Method("None", is_yardstick=False)
ALL_ROWS = Method("Standard ECOC, all rows")
OUTPUT_CODE = Method("OutputCodeClassifier", uses_code=False)
ONE_MLP = Method("One multiclass MLP", uses_code=False, is_one_net=True)

#: By the value of the `yardstick` setting, which is how links, flags and CSVs store a method.
METHODS = {
    "none": FLIP_ECOC,
    "all_rows": ALL_ROWS,
    "output_code": OUTPUT_CODE,
    "mlp": ONE_MLP,
}
