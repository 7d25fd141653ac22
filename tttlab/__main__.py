"""`python -m tttlab`, for when the tttlab command is not on PATH."""

from .cli import main

raise SystemExit(main())
