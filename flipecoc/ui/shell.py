"""What surrounds every page: navigation, styles, and the server's one extra route."""

import sys
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from flipecoc.core.support.blas import one_blas_thread
from flipecoc.errors import UserError
from flipecoc.ui.session import links
from flipecoc.ui.session.uploads import FileNeeded
from flipecoc.ui.widgets.components import PLOTLY_FILE
from flipecoc.ui.widgets.text import say
from flipecoc.views.browser import player

PAGES = ("climb", "learn", "explore", "compare", "paper", "data")
_ICON = (Path(__file__).parent / "icon.svg").read_text(encoding="utf-8")
_STYLE = (Path(__file__).parent / "app.css").read_text(encoding="utf-8")


def _plotly(request: Request) -> FileResponse:
    return FileResponse(player.plotly_js(), headers={"Cache-Control": "public, max-age=31536000, immutable"})


# Starlette would otherwise keep an upload of over 1 MB in a temporary file while it arrives.
MultiPartParser.spool_max_size = sys.maxsize

# Under any prefix, for a server that runs behind `server.baseUrlPath`.
ROUTES = [Route(f"/{{prefix:path}}{PLOTLY_FILE}", _plotly)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Visitors' runs are threads of one process, and share its cores better with one BLAS thread each."""
    # `BriefMLP` hides this warning for itself, but that cannot be done reliably from several threads.
    warnings.filterwarnings("ignore", "lbfgs failed to converge")
    with one_blas_thread():
        yield


def show_page() -> None:
    # No Material icons for pages: as a tab's icon, the browser would fetch one from Google.
    st.set_page_config(layout="wide", initial_sidebar_state=260, page_icon=_ICON)
    pages = [st.Page(f"pages/{name}.py", title=name.title(), default=name == "climb") for name in PAGES]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · flipecoc")
    st.html(f"<style>{_STYLE}{player.style()}</style>")
    if st.session_state.get("page") != page.title:
        links.forget_problems()
        st.session_state.update(page=page.title, arrival=st.query_params.to_dict())
    try:
        page.run()
    except FileNeeded as error:
        say(f"{error} The other settings are kept.")
        if page.title != "Data":
            st.page_link("pages/data.py", label="Go to the Data page", icon=":material/upload:")
    except UserError as error:
        say(str(error), "error")
