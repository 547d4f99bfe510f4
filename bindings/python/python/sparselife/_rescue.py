"""Keeping a search's findings in another file, while its own cannot be saved."""

from __future__ import annotations

import contextlib
import os
import tempfile
import warnings
from pathlib import Path

from ._native import Findings

File = str | os.PathLike[str] | None

# File systems allow 255 bytes for a name, and a letter takes up to four.
LONGEST_STEM = 50


class Rescue:
    """Is called after each failed save of one search."""

    def __init__(self, file: File) -> None:
        self._file = Path(os.fsdecode(file or "sparselife"))
        # The next rescue goes where the last one went, so failed checkpoints do not pile up.
        self._other_file: str | None = None
        self._last_warning = ""

    def __call__(self, error: Exception, findings: Findings, is_last: bool) -> None:
        """Saves `findings` elsewhere, and then warns, or after the last save raises `error`."""
        try:
            outcome = f"It is saved as {self._save_elsewhere(findings)} instead"
        except OSError as second_error:
            outcome = f"Saving it elsewhere failed too: {second_error}"
        if is_last:
            error.add_note(outcome)
            raise error

        warning = f"a checkpoint failed: {error}. {outcome}"
        if warning != self._last_warning:
            self._last_warning = warning
            warnings.warn(warning, stacklevel=2)

    def _save_elsewhere(self, findings: Findings) -> str:
        """Uses the first folder that works: the file's own, the current one or the temporary one."""
        if self._other_file is not None:
            with contextlib.suppress(OSError, ValueError):
                findings.save(self._other_file)
                return self._other_file
        # Nothing belongs beside a device.
        is_device = os.path.exists(self._file) and not os.path.isfile(self._file)
        for folder in [Path()] if is_device else [self._file.parent, Path()]:
            with contextlib.suppress(OSError):
                return self._save_in(folder, findings)
        return self._save_in(Path(tempfile.gettempdir()), findings)

    def _save_in(self, folder: Path, findings: Findings) -> str:
        prefix = f"{self._file.stem[:LONGEST_STEM]}.rescued."
        descriptor, path = tempfile.mkstemp(prefix=prefix, suffix=".json", dir=folder)
        os.close(descriptor)
        try:
            findings.save(path)
        except OSError:
            os.remove(path)
            raise
        self._other_file = path
        return path
