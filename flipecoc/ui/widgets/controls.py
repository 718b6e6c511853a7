"""Controls that show a value that is kept elsewhere, and report a new one to `on_change`.

Each is given its value twice. The session's state changes a control that is already on screen, but Streamlit
sends that once only, and a rerun that comes close behind can overtake it. A control that is drawn after
that begins at its default and reports it as the visitor's choice, so the default is the value too.

`extra` are further arguments for Streamlit's widget.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import streamlit as st

from flipecoc.core.support.types import T
from flipecoc.experiments.spec import Spec
from flipecoc.ui.session.state import from_session
from flipecoc.ui.widgets.text import say

OnChange: TypeAlias = Callable[[Any], None]

#: A setting whose values go higher than this is typed in, since a slider could not hit each of them.
SLIDER_MAXIMUM = 200


class RememberedChoices(dict[str, Any]):
    """What has been chosen in each `remembered` box, by its key."""


def _bound(key: str, value: Any, on_change: OnChange) -> dict[str, Any]:
    """Return the arguments for a widget that shows `value` and reports a new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def report() -> None:
        on_change(st.session_state[key])

    return {"key": key, "on_change": report}


def one_of(
    label: str, options: Sequence[Any], value: Any, on_change: OnChange, *, key: str, **extra: Any
) -> None:
    """Draw a box, which is empty if `value` is not among the options."""
    index = options.index(value) if value in options else None
    st.selectbox(label, options, index, **_bound(key, value, on_change), **extra)


def some_of(
    label: str, options: Sequence[Any], values: Sequence[Any], on_change: OnChange, *, key: str, **extra: Any
) -> None:
    shown = [value for value in values if value in options]
    st.multiselect(label, options, shown, **_bound(key, shown, on_change), **extra)


def for_spec(spec: Spec, value: Any, on_change: OnChange, *, key: str) -> None:
    """Draw the control for a setting that has either choices or limits."""
    if spec.choices:
        labels = spec.choices
        one_of(spec.label, list(labels), value, on_change, key=key, format_func=labels.get, help=spec.help)
        if value in spec.about:
            say(spec.about[value], "hint")
    elif spec.limits:
        low, high = spec.limits
        control: Callable[..., Any] = st.slider if high <= SLIDER_MAXIMUM else st.number_input
        control(spec.label, low, high, value, **_bound(key, value, on_change), help=spec.help)


def remembered(label: str, options: Sequence[T], key: str, title: Callable[[T], str] = str) -> T:
    """Offer options that may change. Return the one chosen, or the first while that is not among them."""
    choices = from_session(RememberedChoices)

    def choose(option: T) -> None:
        # A late rerun can report the fallback, which nobody chose.
        is_fallback = option == options[0] and choices.get(key) not in options
        if not is_fallback:
            choices[key] = option

    value = choices.get(key, options[0])
    if value not in options:
        value = options[0]
    # The titles are in the widget's key, or the browser would keep showing an old one.
    titles = tuple(title(option) for option in options)
    one_of(label, options, value, choose, key=f"{key}-{hash(titles)}", format_func=title)
    return value
