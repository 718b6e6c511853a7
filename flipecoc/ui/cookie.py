"""The cookie by which the server knows a browser again after a reload. It holds only a random token."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

NAME = "flipecoc_visitor"
_TOKEN_BYTES = 16
_TOKEN = re.compile(f"[0-9a-f]{{{2 * _TOKEN_BYTES}}}")


def new_token() -> str:
    return secrets.token_hex(_TOKEN_BYTES)


def token_in(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(NAME, "")
    return token if _TOKEN.fullmatch(token) else None


def _needs_cookie(scope: Scope) -> bool:
    """Only a page gets one. A proxy may keep a script or a picture, and would hand its cookie to others."""
    if scope["type"] != "http":
        return False
    request = HTTPConnection(scope)
    return "text/html" in request.headers.get("accept", "") and token_in(request.cookies) is None


class GiveCookie:
    """This middleware gives the cookie to a browser that lacks it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # With no date of expiry, it goes when the browser is closed.
                headers.append("Set-Cookie", f"{NAME}={new_token()}; Path=/; HttpOnly; SameSite=Lax")
                headers["Cache-Control"] = "no-store"
            await send(message)

        await self.app(scope, receive, send_with_cookie if _needs_cookie(scope) else send)
