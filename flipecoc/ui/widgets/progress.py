"""A progress bar, which is also where Streamlit stops a script that a click has superseded."""

import time

from streamlit.delta_generator import DeltaGenerator

#: Work that is over sooner shows no bar.
SECONDS_BEFORE_FIRST_DRAW = 0.3
SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    def __init__(self, text: str, slot: DeltaGenerator) -> None:
        self.text = text
        self.slot = slot
        self.next_draw = time.monotonic() + SECONDS_BEFORE_FIRST_DRAW

    def __call__(self, done: float) -> None:
        now = time.monotonic()
        if now > self.next_draw:
            self.next_draw = now + SECONDS_BETWEEN_DRAWS
            self.slot.progress(min(done, 1.0), self.text)
