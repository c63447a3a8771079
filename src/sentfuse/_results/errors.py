"""Errors whose message is written for the user. Anything else is a bug."""


class SentfuseError(Exception):
    """The base of every error that sentfuse raises on purpose."""


class InputError(SentfuseError, ValueError):
    """The input or an option cannot be used."""


class LimitError(InputError):
    """The input is past a documented size limit."""


class ImpossibleRequestError(InputError):
    """No fusion of these sentences can obey the length limits and the phrases to keep."""


class ModelError(SentfuseError):
    """A model is missing, damaged or cannot be fetched."""
