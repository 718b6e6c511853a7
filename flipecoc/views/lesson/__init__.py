"""The Learn page: a file for each lesson, which `course` puts in order and `payload` sends to the browser."""
