#!/usr/bin/env python3
"""Classroom 50 runs this in the student's checkout. It writes result.json and release-body.md.

Lost marks exit 0. Any other status tells Classroom 50 that the grader failed.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUNDLE = Path(os.environ.get("CLASSROOM50_BUNDLE_DIR") or Path(__file__).parent).resolve()
GRADER = BUNDLE / "grader"
RESULT = Path("result.json")
FEEDBACK = Path("release-body.md")


def replace(path: Path, text: str) -> None:
    """The student may have committed anything under that name, a link or a folder included."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()
    path.write_text(text, encoding="utf-8")


def write_feedback(report: str) -> None:
    fence = "`" * max([3] + [len(run) + 1 for run in re.findall("`+", report)])
    replace(FEEDBACK, f"{fence}text\n{report.rstrip()}\n{fence}\n")


def write_unfinished() -> None:
    reason = "The grader did not finish, so this is not your mark"
    scores = {"score": 0, "max-score": 0}
    result = {
        "schema": "classroom50/result/v1",
        "classroom": os.environ.get("CLASSROOM"),
        "assignment": os.environ.get("ASSIGNMENT"),
        "submission": os.environ.get("SUBMISSION_TAG"),
        "commit": os.environ.get("COMMIT_URL"),
        "release": os.environ.get("RELEASE_URL"),
        "review": os.environ.get("REVIEW_URL") or os.environ.get("COMMIT_URL"),
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "tests": [{"test-name": reason, "passed": False, **scores}],
        **scores,
    }
    replace(RESULT, json.dumps(result, indent=2) + "\n")
    write_feedback(reason)


def check(scratch: Path) -> None:
    """Writes the result and the feedback for the checkout."""
    # Laid out like the student's repository, so the report's commands will work there. The
    # bundle itself may be read-only, and may have lost its file modes on the way.
    shutil.copytree(GRADER, scratch / "grader")
    (scratch / "grader/cgrade").chmod(0o755)
    options = ["--assignment", "grader/assignment", "--format", "classroom50", "--output", RESULT]
    run = subprocess.run(
        ["grader/cgrade", "check", Path.cwd(), *options],
        cwd=scratch,
        env={**os.environ, "CGRADE_STARTER": "1"},
        stdout=subprocess.PIPE,
    )
    report = run.stdout.decode("utf-8", "replace")
    if run.returncode != 0:
        write_feedback(report or "The grader failed, so there is no mark yet.")
        sys.exit(f"cgrade failed with exit status {run.returncode}")
    replace(RESULT, (scratch / RESULT).read_text(encoding="utf-8"))
    write_feedback(report)


write_unfinished()
if not shutil.which("valgrind"):
    subprocess.check_call(["sh", GRADER / "install-tools.sh"])
with tempfile.TemporaryDirectory() as folder:
    check(Path(folder))
