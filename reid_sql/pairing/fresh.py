"""Keeps prepared work only as long as the files behind it stay as they were."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Fresh(Generic[T]):
    """Builds at once, so that bad input fails at the call that named it, and again whenever `stamp` changes."""

    def __init__(self, build: Callable[[], T], stamp: Callable[[], Hashable]) -> None:
        self._build, self.stamp = build, stamp
        self._built_at = stamp()
        self._value = build()

    def get(self) -> T:
        if (now := self.stamp()) != self._built_at:
            self._value, self._built_at = self._build(), now
        return self._value
