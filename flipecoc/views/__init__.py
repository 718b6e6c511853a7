"""What is shown and said, independent of whether it goes to a screen or to paper."""
