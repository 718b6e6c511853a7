"""The site's one page, and all else in it that holds no data."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from flipecoc.views.browser import assets

_WEB = Path(__file__).parent / "web"


def _index(title: str) -> str:
    """Write the page. It holds its script and style, so a visitor never has a cached old one of either."""
    icon = quote((assets.WEB / "icon.svg").read_text(encoding="utf-8"))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:image/svg+xml,{icon}">
<title>{escape(title)}</title>
<style>
{assets.style()}
{assets.style(_WEB)}</style>
<body>
<noscript>This site needs JavaScript.</noscript>
<script type="module">
const {{ Site }} = {assets.linked(_WEB / "site.js")};
new Site(document.body, "{assets.PLOTLY_FILE}").start();
</script>
</html>
"""


def files(title: str) -> dict[str, bytes]:
    """Return each file by its path within the site."""
    return {"index.html": _index(title).encode(), assets.PLOTLY_FILE: assets.plotly_js().read_bytes()}
