"""Where a long sheet's temporary files go. On the store's disk, writing and deleting them holds up every commit."""

import os
import shutil
from pathlib import Path

IN_MEMORY = Path("/dev/shm")


def scratch_folder(size: int) -> Path | None:
    """Linux's folder in memory, if `size` bytes leave most of it to others. None means the usual one."""
    has_room = os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2 * size
    return IN_MEMORY if has_room else None
