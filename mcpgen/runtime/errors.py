"""Failures whose text is meant to be read."""


class ToolError(Exception):
    """Ends a call with this message. Say what the model should change."""


class NotFoundError(ToolError):
    """The thing asked for does not exist."""


class StartupError(Exception):
    """The server cannot start. The message is for whoever runs it."""
