"""The charts themselves, with a file for each subject."""
