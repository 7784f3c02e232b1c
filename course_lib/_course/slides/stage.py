"""The options that make JupyterLab open a notebook as slides, and run it."""

import json
from pathlib import Path

from jupyterlab.commands import get_app_dir

SETTINGS = {
    # Cells that are off screen must be in the page too.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}


def stage_options(scratch: Path) -> list[str]:
    """The settings live in `scratch`, because jupyterlab-deck remembers that it was presenting."""
    for name, values in SETTINGS.items():
        file = scratch / "settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    page = Path(get_app_dir(), "static", "index.html").read_text("utf-8")
    if page.count("</body>") != 1:  # it offers no place for a script, short of a built extension
        raise ValueError("Slides cannot be added to this JupyterLab's page. Install version 4.7.")
    css, js = (Path(__file__).with_suffix(kind).read_text("utf-8") for kind in (".css", ".js"))
    added = f'{{% raw %}}<style>{css}</style><script type="module">{js}</script>{{% endraw %}}'
    (scratch / "index.html").write_text(page.replace("</body>", f"{added}</body>"), "utf-8")
    return [
        f"--LabApp.templates_dir={scratch}",
        f"--LabApp.user_settings_dir={scratch / 'settings'}",
        f"--LabApp.workspaces_dir={scratch / 'workspaces'}",
        "--LabApp.expose_app_in_browser=True",
    ]
