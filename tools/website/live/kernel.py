"""Stands where Jupyter's kernel would: it runs a lab's cell, and carries its widgets' messages."""

import ast
import json
import linecache
import sys
from collections.abc import Callable
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

import comm
import numpy as np
from comm.base_comm import BaseComm


def start(post: Callable[[str, list[bytes]], None]) -> Callable[[str], None]:
    """`post` takes a message and its buffers to the page. Returns what takes the page's."""

    class PageComm(BaseComm):
        def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **more: Any) -> None:
            post(json.dumps({"widget": self.comm_id, **(data or {})}), more.get("buffers") or [])

    vars(comm)["create_comm"] = PageComm
    _stand_in()

    def receive(text: str) -> None:
        request = json.loads(text)
        if "widget" in request:
            addressee = comm.get_comm_manager().comms[request["widget"]]
            addressee.handle_msg({"content": {"data": request}, "buffers": []})
            return post(json.dumps({"done": {}}), [])
        post(json.dumps({"done": _open(**request)}), [])

    return receive


def _stand_in() -> None:
    """For packages that the labs import, and that have nothing to do in a browser."""
    shell = SimpleNamespace(get_ipython=lambda: None, InteractiveShell=None)
    one_thread = SimpleNamespace(limit=lambda **_: nullcontext())
    modules: Any = sys.modules
    modules["IPython"] = modules["IPython.core.interactiveshell"] = shell
    modules["IPython.display"] = SimpleNamespace(display=print, clear_output=None)
    modules["threadpoolctl"] = SimpleNamespace(ThreadpoolController=lambda: one_thread)
    from ipywidgets import DOMWidget

    modules["anywidget"] = SimpleNamespace(AnyWidget=DOMWidget)  # the page has its module already


def _open(code: str = "", scene: str | None = None) -> dict[str, str]:
    from course_lib import labs
    from course_lib.labs.lab import Lab, in_brief

    if scene is not None:
        shared, trouble = __import__("scene").opened(scene)
        return {"lab": shared.model_id, "trouble": trouble}
    try:
        lab = _last_value(code, {"labs": labs, "np": np})
    except ModuleNotFoundError as error:
        return {"trouble": f"This page has only NumPy. To use {error.name}, open the notebook."}
    except (Exception, SystemExit) as error:
        return {"trouble": in_brief(error)}
    if not isinstance(lab, Lab):
        return {"trouble": "The last line must give a lab, as it did at first."}
    return {"lab": lab.model_id}


def _last_value(code: str, names: dict[str, Any]) -> object:
    linecache.cache["cell"] = len(code), None, code.splitlines(True), "cell"  # for error messages
    cell = ast.parse(code, "cell")
    if not cell.body or not isinstance(last := cell.body.pop(), ast.Expr):
        return None
    exec(compile(cell, "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
