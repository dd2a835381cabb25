import sys

from hybrid_is.cli import main

if __name__ == "__main__":
    sys.exit(main())
