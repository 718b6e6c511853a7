"""For the browser: Plotly figures, the player's payload, and its JavaScript in `web/`."""
