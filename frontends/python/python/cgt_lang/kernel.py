"""A Jupyter kernel for the cgt language. It needs `ipykernel`."""

import re
import time
import uuid
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from . import _display, _native
from ._console import Console, progress_line
from ._errors import CgtError
from ._session import Limits

Reply = dict[str, Any]

# Jupyter drops messages past a thousand a second, so printed lines go together.
BATCH_SECONDS = 0.05


class _Cell(Console):
    """The output of one cell."""

    def __init__(self, kernel: Kernel, is_silent: bool, may_ask: bool) -> None:
        self.kernel, self.is_silent, self.may_ask = kernel, is_silent, may_ask
        self.bar: str | None = None
        self.printed: list[str] = []
        self.last_batch = 0.0

    def send(self, kind: str, **content: object) -> None:
        self.poll()
        if not self.is_silent:
            self.kernel.send_response(self.kernel.iopub_socket, kind, content)

    def poll(self) -> None:
        """Sends the lines that wait."""
        if self.printed:
            lines, self.printed, self.last_batch = self.printed, [], time.monotonic()
            self.send("stream", name="stdout", text="".join(lines))

    def show(self, answer: _native.Shown) -> None:
        if answer.kind == "print":
            self.printed.append(answer.text + "\n")
            if time.monotonic() - self.last_batch >= BATCH_SECONDS:
                self.poll()
        else:
            count = self.kernel.execution_count
            self.send("execute_result", data=_display.bundle(answer), metadata={}, execution_count=count)

    def warn(self, report: str) -> None:
        self.send("stream", name="stderr", text=f"warning: {report}\n")

    def ask(self, prompt: str) -> str | None:
        self.poll()
        if not self.may_ask:
            return None
        try:
            return str(self.kernel.raw_input(prompt))
        except EOFError:
            return None

    def progress(self, done: int, total: int) -> None:
        kind, self.bar = "update_display_data" if self.bar else "display_data", self.bar or uuid.uuid4().hex
        self.send(
            kind, data={"text/plain": progress_line(done, total)}, metadata={}, transient={"display_id": self.bar}
        )

    def clear_progress(self) -> None:
        self.send("update_display_data", data={"text/plain": ""}, metadata={}, transient={"display_id": self.bar})
        self.bar = None


class CgtKernel(Kernel):
    implementation = "cgt"
    implementation_version = _native.__version__
    banner = f"cgt {_native.__version__}. Try  <1|0> + *  or  * ? 0  or  help."
    language_info = {
        "name": "cgt",
        "version": _native.__version__,
        "file_extension": ".cgt",
        "mimetype": "text/x-cgt",
        # The nearest that editors know: it has `def`, `end`, and comments after `#`.
        "codemirror_mode": "ruby",
        "pygments_lexer": "text",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.interpreter = _native.Interpreter(Limits())

    @property
    def kernel_info(self) -> Reply:
        """`ipykernel` offers Python's debugger, which knows nothing of these cells."""
        info: Reply = super().kernel_info
        features = [feature for feature in info.get("supported_features", []) if feature != "debugger"]
        return info | {"supported_features": features, "debugger": False}

    async def do_execute(
        self,
        code: str,
        silent: bool,
        store_history: bool = True,
        user_expressions: object = None,
        allow_stdin: bool = False,
        **_: Any,
    ) -> Reply:
        self._allow_stdin = allow_stdin
        cell = _Cell(self, silent, allow_stdin)
        try:
            if code.strip() in (":definitions", ":defs"):
                cell.send("stream", name="stdout", text="".join(f"{line}\n" for line in self.interpreter.definitions()))
            elif code.strip() in ("quit", ":quit", ":q"):
                cell.send("stream", name="stdout", text="To stop a notebook's kernel, use its menu.\n")
            else:
                self.interpreter.enter("help" if code.strip() == ":help" else code, cell)
        except (CgtError, KeyboardInterrupt) as error:
            if not isinstance(error, CgtError):
                error = CgtError("interrupted; your variables are kept")
            failure = {"ename": "error", "evalue": error.message, "traceback": f"error: {error}".split("\n")}
            cell.send("error", **failure)
            return {"status": "error", "execution_count": self.execution_count, **failure}
        cell.poll()
        return {"status": "ok", "execution_count": self.execution_count, "payload": [], "user_expressions": {}}

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        word = re.search(r"(\\\^?)?(\w+'*)?\Z", code[:cursor_pos])
        start = word[0] if word else ""
        symbols = dict(_native.symbols())
        if start.startswith("\\"):
            matches = [symbols[start]] if start in symbols else [name for name in symbols if name.startswith(start)]
        else:
            matches = self.interpreter.completions(start)
        ends = {"cursor_start": cursor_pos - len(start), "cursor_end": cursor_pos}
        return {"status": "ok", "matches": matches, "metadata": {}, **ends}

    async def do_inspect(self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: object = ()) -> Reply:
        name = _name_at(code, cursor_pos)
        definitions = [
            line for line in self.interpreter.definitions() if re.match(rf"((memo )?def |game )?{name}(?![\w'])", line)
        ]
        if name and not definitions and name in self.interpreter.completions(name):
            # In a session of its own, so that `ans` stays as it is.
            definitions = [str(_native.Interpreter(Limits()).run("help", f'help("{name}")'))]
        data = {"text/plain": definitions[0]} if name and definitions else {}
        return {"status": "ok", "found": bool(data), "data": data, "metadata": {}}

    async def do_is_complete(self, code: str) -> Reply:
        return {"status": "incomplete", "indent": "  "} if _native.is_unfinished(code) else {"status": "complete"}


def _name_at(code: str, cursor: int) -> str:
    """The name under the cursor, or else that of the call that the cursor is in."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()]", code[:cursor]):
        opened = [*opened, bracket.start()] if bracket[0] == "(" else opened[:-1]
    for place in (cursor, *opened[-1:]):
        for word in re.finditer(r"\w+'*", code):
            if word.start() <= place <= word.end():
                return word[0]
    return ""


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=CgtKernel)
