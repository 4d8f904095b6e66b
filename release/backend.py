"""A build backend that downloads the wheel of this version from the releases of the repository that it was cloned from."""

import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

CHECKOUT = Path(__file__).resolve().parents[1]
# How the name of each system's wheel ends.
ENDINGS = {
    ("linux", "x86_64"): r"linux\w+_x86_64",
    ("linux", "aarch64"): r"linux\w+_aarch64",
    ("darwin", "x86_64"): r"macosx\w+_x86_64",
    ("darwin", "arm64"): r"macosx\w+_arm64",
    ("win32", "AMD64"): r"win_amd64",
}
REMEDY = "install agentsec another way: docs/reference/releases.md lists them"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    ending = ENDINGS.get((sys.platform, platform.machine()))
    if not ending:
        raise SystemExit(f"no release is built for {sys.platform} on {platform.machine()}; {REMEDY}")
    release = f"{releases()}/download/v{version()}"
    listed = re.search(rf"^(\w+)  ([\w.-]+{ending}\.whl)$", download(f"{release}/SHA256SUMS").decode(), re.MULTILINE)
    if not listed:
        raise SystemExit(f"{release} has no wheel for this system; {REMEDY}")
    digest, name = listed[1], listed[2]
    wheel = download(f"{release}/{name}")
    if hashlib.sha256(wheel).hexdigest() != digest:
        raise SystemExit(f"{name} does not match its checksum")
    Path(wheel_directory, name).write_bytes(wheel)
    return name


def version() -> str:
    return str(re.findall(r'^version = "(.*)"', (CHECKOUT / "Cargo.toml").read_text(), re.MULTILINE)[0])


def releases() -> str:
    if mirror := os.environ.get("AGENTSEC_RELEASES"):
        return mirror.rstrip("/")
    command = ["git", "-C", str(CHECKOUT), "config", "remote.origin.url"]
    origin = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    # A login in the address is git's, and must not reach an error message.
    found = re.fullmatch(r"(?:https://(?:[^/]*@)?|ssh://git@|git@)([\w.-]+)[:/](.+?)(?:\.git)?/?", origin)
    if not found:
        raise SystemExit("this is no clone of a hosted repository; set AGENTSEC_RELEASES to the address of its releases")
    return f"https://{found[1]}/{found[2]}/releases"


def download(address: str) -> bytes:
    try:
        with urlopen(address, timeout=60) as reply:
            return bytes(reply.read())
    except (URLError, ValueError) as error:
        raise SystemExit(f"cannot download {address}: {error}; use a released tag, or {REMEDY}") from None
