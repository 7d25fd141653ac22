"""All that is about students' own programs. The rest of tttlab uses these three names alone."""

from .classes.batch import check_files
from .marking.checker import check
from .source import read

__all__ = ["check", "check_files", "read"]
