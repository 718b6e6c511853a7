"""What outlives a tab: a visitor's sweeps. They are in memory only, and are found by the browser's cookie."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from flipecoc.experiments.sweeps.finished import Finished
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui import cookie
from flipecoc.ui.session.state import kept
from flipecoc.ui.session.sweeper import Sweeper

# A visitor is away while none of their tabs is connected.
STOP_AFTER_SECONDS_AWAY = 10 * 60
FORGET_AFTER_SECONDS_AWAY = 24 * 60 * 60
#: For all who are away, together. A result takes about 1 kB.
MAX_RESULTS_AWAY = 200_000
_SECONDS_BETWEEN_TIDYING = 15


class SweepFile(NamedTuple):
    name: str
    results: list[Result]


class ComparedFile(NamedTuple):
    name: str
    runs: Finished


@dataclass
class Workspace:
    #: By the page's name.
    sweepers: dict[str, Sweeper] = field(default_factory=dict)
    #: The CSV that was last loaded on the Explore page.
    file: SweepFile | None = None
    #: Likewise on the Compare page.
    compared_file: ComparedFile | None = None
    #: Streamlit's sessions, one for each tab.
    sessions: set[str] = field(default_factory=set)
    last_seen: float = 0

    @property
    def n_results(self) -> int:
        n_loaded = len(self.file.results) if self.file else 0
        n_loaded += len(self.compared_file.runs) if self.compared_file else 0
        return n_loaded + sum(len(sweeper.results) for sweeper in list(self.sweepers.values()))

    @property
    def is_empty(self) -> bool:
        return self.n_results == 0 and not any(sweeper.running for sweeper in list(self.sweepers.values()))

    def stop(self) -> None:
        for sweeper in list(self.sweepers.values()):
            sweeper.stopping.set()


class Workspaces:
    """Every visitor's workspace. Times are in seconds, on any one clock."""

    def __init__(self) -> None:
        self._by_token: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def enter(self, token: str, session: str, now: float) -> Workspace:
        with self._lock:
            workspace = self._by_token.setdefault(token, Workspace())
            workspace.sessions.add(session)
            workspace.last_seen = now
            return workspace

    def tidy(self, is_connected: Callable[[str], bool], now: float) -> None:
        """Stop and forget the work of those who stay away. Who left last is kept first."""
        with self._lock:
            room = MAX_RESULTS_AWAY
            for token, workspace in self._away(is_connected, now):
                seconds_away = now - workspace.last_seen
                has_expired = seconds_away > FORGET_AFTER_SECONDS_AWAY or workspace.n_results > room
                is_abandoned = seconds_away > STOP_AFTER_SECONDS_AWAY
                if has_expired or is_abandoned:
                    workspace.stop()
                if has_expired or (is_abandoned and workspace.is_empty):
                    del self._by_token[token]
                else:
                    room -= workspace.n_results

    def _away(self, is_connected: Callable[[str], bool], now: float) -> list[tuple[str, Workspace]]:
        """The tokens and workspaces of those who are away, from the last to leave to the first."""
        away = []
        for token, workspace in self._by_token.items():
            if any(is_connected(session) for session in workspace.sessions):
                workspace.last_seen = now
            else:
                away.append((token, workspace))
        return sorted(away, key=lambda pair: pair[1].last_seen, reverse=True)


def _is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def _keep_tidy(workspaces: Workspaces) -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_TIDYING)
        workspaces.tidy(_is_connected, time.monotonic())


_workspaces = Workspaces()


@cache
def _start_tidying() -> None:
    threading.Thread(target=_keep_tidy, args=(_workspaces,), daemon=True).start()


def _token() -> str:
    """A browser that refuses the cookie gets a workspace that only this tab can find."""
    return cookie.token_in(st.context.cookies) or cookie.new_token()


def current() -> Workspace:
    """This visitor's workspace. They count as present from now on, while this tab is connected."""
    _start_tidying()
    context = get_script_run_ctx()
    session = context.session_id if context else ""
    return _workspaces.enter(kept("token", _token), session, time.monotonic())
