"""Where pigkit itself is, and which of its files may be handed on."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PACKED_COURSE = PACKAGE / "course"  # only an installed pigkit has it, and it holds the solutions


def package_files() -> dict[str, bytes]:
    """pigkit's code, by paths such as pigkit/rules/game.py."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent)
        is_litter = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_litter and not path.is_relative_to(PACKED_COURSE):
            files[name.as_posix()] = path.read_bytes()
    return files
