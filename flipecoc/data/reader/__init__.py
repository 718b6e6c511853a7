"""From a user's file to a data set: formats, then the header, the columns and the class."""
