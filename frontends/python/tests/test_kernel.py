import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(kernel_name="cgt", startup_timeout=120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, code, hear=lambda message: None, **options):
    """The status, and the kind and the content of each output."""
    outputs = []

    def keep(message):
        hear(message)
        if message["msg_type"] not in ("status", "execute_input"):
            outputs.append((message["msg_type"], message["content"]))

    return kernel[1].execute_interactive(code, output_hook=keep, timeout=120, **options)["content"]["status"], outputs


def test_results_pictures_warnings_and_errors(kernel, tmp_path):
    journal = tmp_path / "j.jsonl"
    survey = f'print(survey([1], n -> n, "{journal.as_posix()}"))'
    run(kernel, survey)
    journal.write_text(journal.read_text() + "torn\n")
    status, outputs = run(kernel, f"<1|0> + *\nthermograph(ans)\n{survey}\nmaen(1)")
    assert [kind for kind, _ in outputs] == ["execute_result", "execute_result", "stream", "stream", "error"]
    game, picture, warning, _, error = (content for _, content in outputs)
    assert game["data"]["text/plain"] == "{1*|*}" and r"\ast" in game["data"]["text/latex"]
    assert "<svg" in picture["data"]["image/svg+xml"] and warning["text"].startswith("warning")
    assert status == "error" and "did you mean `mean`?" in "\n".join(error["traceback"])


def test_printed_lines_go_in_batches_and_in_order(kernel):
    _, outputs = run(kernel, "for n in 1..5000; print(n); end; 0; print(1)")
    kinds, texts = zip(*((kind, content.get("text", "result\n")) for kind, content in outputs), strict=True)
    assert "".join(texts).split() == [*map(str, range(1, 5001)), "result", "1"] and len(kinds) < 1000


def test_a_printed_line_does_not_wait_for_the_end_of_its_cell(kernel):
    def interrupt_at_the_last_line(message):
        if "last" in message["content"].get("text", ""):
            kernel[0].interrupt_kernel()

    code = 'print("first"); print("last"); while true; end'
    assert run(kernel, code, interrupt_at_the_last_line, stop_on_error=False)[0] == "error"


def test_no_debugger_is_offered(kernel):
    assert "debugger" not in kernel[1].kernel_info(reply=True)["content"]["supported_features"]


def test_completion_and_help(kernel):
    client = kernel[1]
    run(kernel, "zigzag = 1")
    for code, start, matches in [("1 + zig", 4, ["zigzag"]), ("↑ + thermog", 4, ["thermograph"]), (r"\conf", 0, ["‖"])]:
        reply = client.complete(code, reply=True)["content"]
        assert (reply["cursor_start"], reply["matches"]) == (start, matches)
    for code, words in [("mean(", "The mean value"), ("zigzag", "zigzag = 1")]:
        assert words in client.inspect(code, reply=True)["content"]["data"]["text/plain"]
    assert not client.inspect("zig", reply=True)["content"]["found"]
    client.is_complete("for n in 1..3")
    assert client.get_shell_msg(timeout=60)["content"]["status"] == "incomplete"


def test_play_asks_for_moves(kernel):
    status, outputs = run(kernel, "play(nim(2))", allow_stdin=True, stdin_hook=lambda _: kernel[1].input("nim(0)"))
    assert status == "ok" and "You win" in outputs[-1][1]["text"]


def test_an_interrupt_keeps_the_variables(kernel):
    def interrupt_at_the_progress_bar(message):
        if message["msg_type"] == "display_data":
            kernel[0].interrupt_kernel()

    code = "G = ↑; def f(n); while n > 1; end; end; survey(1..2, f)"
    status, outputs = run(kernel, code, interrupt_at_the_progress_bar, stop_on_error=False)
    assert status == "error" and "interrupted" in outputs[-1][1]["evalue"]
    assert run(kernel, "G + G")[1][0][1]["data"]["text/plain"] == "⇑"


def texts(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data["text/plain"] for output in outputs if output.output_type == "execute_result"]


@pytest.mark.parametrize("name", ["snort_in_cgt", "snort_in_python"])
def test_an_example_notebook_gives_what_it_shows(project, name):
    notebook = nbformat.read(project / f"examples/notebooks/{name}.ipynb", as_version=4)
    shown = texts(notebook)
    assert texts(NotebookClient(notebook, timeout=120).execute()) == shown != []
