"""Looking inside a run: the rows that each step wins and loses, the distances it moves, and flips by hand."""
