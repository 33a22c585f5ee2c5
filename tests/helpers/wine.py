"""The Windows build, when RAGSMITH_WINDOWS names its unpacked folder. Wine shows this system's files as the drive Z."""
import os
import re
import shutil
from pathlib import Path

FOLDER = Path(os.environ["RAGSMITH_WINDOWS"]) if "RAGSMITH_WINDOWS" in os.environ else None
WINE = shutil.which("wine")


def windows_path(word):
    """As a user would type it, also after the "=" of a pair."""
    return re.sub(r"(^|=)(/.*)", lambda found: found[1] + "Z:" + found[2].replace("/", "\\"), str(word))


def with_linux_paths(text):
    """Of plain text, or of JSON with its doubled backslashes. A path ends at a colon, a quotation mark or a line."""
    return re.sub(r'''Z:(\\(?:\\\\|\\(?!")|(?!Z:)[^:"\n\\])*)''',
                  lambda found: found[1].replace("\\\\", "/").replace("\\", "/"), text)


def command(program, *arguments):
    return [WINE, str(program), *map(windows_path, arguments)]


def processes(*words):
    """The ids of this build's processes that have those words on their command line."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            line = (folder / "cmdline").read_text(errors="replace")
        except OSError:
            continue
        if all(word in line for word in (FOLDER.parent.name, *words)):
            found.append(int(folder.name))
    return found
