"""The one error that users see."""


class ParadigmsError(ValueError):
    """Bad input, a bad setting or a damaged table. The message is one line and names the cause."""
