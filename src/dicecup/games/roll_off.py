"""C2: one die each, and the highest opens."""

from typing import NamedTuple


class RollOff(NamedTuple):
    contenders: tuple[int, ...]  # the seats in this pass; the last one left opens
    faces: tuple[int, ...] = ()  # thrown in this pass so far

    @property
    def decided(self) -> bool:
        return len(self.contenders) == 1

    @property
    def seat(self) -> int:
        """Who throws next, or who opens once it is decided."""
        return self.contenders[len(self.faces)]

    def after(self, face: int) -> "RollOff":
        faces = (*self.faces, face)
        if len(faces) < len(self.contenders):
            return RollOff(self.contenders, faces)
        highest = max(faces)
        return RollOff(tuple([seat for at, seat in enumerate(self.contenders) if faces[at] == highest]))
