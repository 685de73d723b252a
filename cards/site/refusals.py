"""Any view may refuse by raising one of these. `errors.py` makes the page."""


class Refusal(Exception):
    """The site will not do this just now. The message says why, and what to do."""

    status, title = 429, "One moment, please"
    template = "problem.html"

    def __init__(self, message: str, *, command: str = "", details: str = "") -> None:
        super().__init__(message)
        self.command = command  # One that does on the visitor's own computer what we will not.
        self.details = details  # For the few who can do something about the cause.


class TooSlow(Refusal):
    status, title = 422, "That takes too long"


class Busy(Refusal):
    status = 503
