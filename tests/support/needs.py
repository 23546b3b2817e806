"""What a test does when a program that it needs is not there."""

import os
import shutil

import pytest


def missing(reason: str) -> None:
    """Skip on a developer's machine, but never let CI pass without the test."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"{name} is not installed")
