"""Files for reports: figures, animations and tables."""
