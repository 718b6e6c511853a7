import io
import sys

from flipecoc.cli import main


def test_output_piped_in_a_windows_code_page_loses_nothing(capsys, monkeypatch):
    commands = [["run", "iris"], ["run", "数据.csv"]]
    for command in commands:
        main(command)
    expected = capsys.readouterr()
    assert "→" in expected.out

    for name in ("stdout", "stderr"):
        monkeypatch.setattr(
            sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", newline="", write_through=True)
        )
    for command in commands:
        main(command)
    assert sys.stdout.buffer.getvalue().decode() == expected.out
    assert "数据.csv" in sys.stderr.buffer.getvalue().decode()
