"""What is said: words, sentences and tables."""
