"""A small module for the README to search."""

import random


def is_worth_repeating(status: int) -> bool:
    return status == 429 or status >= 500


def retry_delay(attempt: int) -> float:
    """The wait doubles with each failure, up to a minute."""
    return min(60.0, 2.0**attempt) * random.uniform(0.5, 1)
