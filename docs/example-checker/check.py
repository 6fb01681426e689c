"""Usage: check.py INPUT EXPECTED ACTUAL. Exit status 0 passes the case, and 1 fails it."""
import sys


def fail(message):
    print(message)
    sys.exit(1)


with open(sys.argv[1]) as file:
    n = int(file.read())
try:
    with open(sys.argv[3], "rb") as file:
        a, b = map(int, file.read().split())
except ValueError:
    fail("print two whole numbers, and nothing else")
if min(a, b) < 2:
    fail("both numbers must be above 1")
if a * b != n:
    fail(f"{a} times {b} is not {n}")
