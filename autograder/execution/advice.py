"""What to do, on this machine, about a sandbox that does not start."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
CONTAINER_SIGNS = [
    Path("/.dockerenv"),
    Path("/run/.containerenv"),
    Path("/run/secrets/kubernetes.io"),
]
WITHOUT = (
    "Or pass --no-sandbox, which keeps the time limits, but lets students' code read and change "
    "whatever you can."
)


def sandbox_advice() -> str:
    return f"{_remedy()}\n{WITHOUT}"


def _remedy() -> str:
    if sys.platform != "linux":
        return "The sandbox needs Linux. Grade in a virtual machine, or on Windows in WSL 2."
    if (bwrap := shutil.which("bwrap")) is None:
        return "On Debian or Ubuntu: sudo apt install bubblewrap"
    version = subprocess.run([bwrap, "--version"], capture_output=True, text=True).stdout.strip()
    if re.search(r" 0\.[0-7]\.", version):
        return (
            f"This is {version}, and the sandbox needs 0.8 or newer, "
            "as in Debian 12 or Ubuntu 24.04."
        )
    if any(sign.exists() for sign in CONTAINER_SIGNS):
        return (
            "This is a container, which by default may not make the namespaces that the sandbox "
            "needs. Grade outside it, or have Docker start it as a user other than root, with\n"
            "  --security-opt seccomp=unconfined --security-opt apparmor=unconfined "
            "--security-opt systempaths=unconfined"
        )
    if APPARMOR.exists() and APPARMOR.read_text().strip() == "1":
        profile = f"abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}"
        return (
            "AppArmor lets only the programs that it lists make user namespaces. Add bubblewrap:\n"
            f"  echo '{profile}' | sudo tee /etc/apparmor.d/bwrap\n"
            "  sudo apparmor_parser -r /etc/apparmor.d/bwrap"
        )
    return (
        "The sandbox needs user namespaces. Ask the machine's administrator to allow them: "
        "the setting user.max_user_namespaces must be above 0."
    )
