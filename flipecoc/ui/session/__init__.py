"""What a visitor has: choices, the link, uploads, runs and sweeps."""
