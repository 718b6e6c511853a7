"""`flipecoc predict`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flipecoc.cli.flags import add_settings, plan_from, print_note, run_planned, values_from
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.limits import check_file_size
from flipecoc.data.reader.second.new_rows import lacking_class, read_new_file
from flipecoc.errors import UserError, prefixed
from flipecoc.experiments.loading import load_table
from flipecoc.experiments.outputs import check_folder
from flipecoc.experiments.predict import label
from flipecoc.experiments.settings import Settings
from flipecoc.export import text
from flipecoc.export.files import File, save
from flipecoc.views.text.labelled import class_counts, class_from_lack, run_used
from flipecoc.views.text.words import count


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser)
    add = parser.add_argument
    add("new", type=Path, metavar="NEW", help="a file of rows to label, with DATA's features by name")
    add("--new-sheet", default="", metavar="SHEET", help="the sheet of NEW, by name or position")
    add("--out", required=True, type=Path, metavar="FILE.csv", help="NEW's rows, and the predicted class")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(prefixed(f"{path}: ", error)) from None


def _lacking_class(args: Namespace, settings: Settings, content: bytes) -> str:
    if not settings.is_file or settings.target:
        return ""
    table = load_table(settings)
    with _naming(args.new):
        raw_tables = read_raw_tables(content, args.new.name, settings.encoding)
        return lacking_class(table, settings.features, raw_tables, args.new_sheet)


def execute(args: Namespace) -> None:
    check_folder(args.out)
    if args.out.suffix.lower() != ".csv":
        raise UserError("The labelled rows are written as CSV, so the name after --out must end in .csv.")
    settings = Settings(**values_from(args))
    if not args.new.is_file():
        raise UserError(f"There is no file {args.new}.")
    with _naming(args.new):
        check_file_size(args.new.stat().st_size)
    content = args.new.read_bytes()

    lacking = _lacking_class(args, settings, content)
    args.target = lacking or args.target
    # The encoding is NEW's too, so it has an effect even where DATA is built in.
    planned, notes = plan_from(args, in_use=["encoding"])
    if lacking:
        notes.insert(0, class_from_lack(lacking))
    with _naming(args.new):
        rows = read_new_file(content, args.new.name, settings.encoding, planned.dataset, args.new_sheet)

    run = run_planned(planned)
    labelled = label(run, rows)
    save(File("labelled", "csv", lambda _: text.csv_of_text(labelled.table())), args.out)

    print(f"Labelled {count(len(labelled.labels), 'row')}: {args.out}, column “{labelled.label_column}”.")
    print(class_counts(labelled))
    print(run_used(run))
    notes += [prefixed(f"{args.new.name}: ", note) for note in labelled.notes]
    for note in notes:
        print_note(note)
