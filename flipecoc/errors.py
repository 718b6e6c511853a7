"""The one exception that is meant for users' eyes."""


class UserError(ValueError):
    """A mistake that the user can mend. The message gives the cause and the cure, in plain text."""
