"""Settings, single runs, sweeps and their statistics."""
