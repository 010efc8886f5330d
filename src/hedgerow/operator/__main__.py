"""How the lab starts the image's program."""

import sys

if __name__ == "__main__":
    sys.modules["rich"] = None  # type: ignore[assignment]  # the image lacks it, and structlog would load it
    from hedgerow.operator.main import main

    main()
