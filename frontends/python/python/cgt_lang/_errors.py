"""Exceptions and warnings."""


class CgtError(Exception):
    """A mistake in a program or a question. Its text shows the place, and says what to do."""

    def __init__(self, report: str, message: str | None = None, help: str | None = None) -> None:
        super().__init__(report)
        self.message = message or report
        self.help = help


class TimeLimitError(CgtError):
    """The work took longer than `time_limit`."""


class MemoryLimitError(CgtError):
    """The work needed more than `memory_limit`."""


class CgtWarning(UserWarning):
    """A likely slip, which changes no result."""


for _class in (CgtError, TimeLimitError, MemoryLimitError, CgtWarning):
    _class.__module__ = "cgt_lang"


def refusal(message: str, help: str, class_: type[CgtError] = CgtError) -> CgtError:
    """An error that has no place in any text."""
    return class_(f"{message}\nhelp: {help}", message, help)
