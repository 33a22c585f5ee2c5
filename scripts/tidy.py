"""Runs clang-tidy on the given source files, skipping those that passed before with the same content.

A file's key covers its text, the project headers that it reaches, its compiler flags, the checks and the tool.
Most of the time goes into libraries' headers, so the files of a folder are checked as one unit. Where that fails, for a
finding or for a private name that two of them use, each file that the output names is checked alone.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ragsmith" / "tidy"
JOLT_BENCHMARK = ROOT / "tests" / "bench" / "deaths_jolt.cpp"
# Code for Windows is read against MinGW-w64's headers, and Debian's for the libraries that are the same everywhere.
MINGW = Path("/usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++")
WINDOWS_FLAGS = ["--target=x86_64-w64-mingw32", "-std=c++20", f"-I{ROOT}", "-DNOMINMAX=1", "-DWIN32_LEAN_AND_MEAN",
                 "-isystem", str(MINGW), "-isystem", str(MINGW / "x86_64-w64-mingw32"), "-idirafter", "/usr/include"]
INCLUDE = re.compile(r'^#include ["<](.+)[">]', re.MULTILINE)


def flags_of(command: str) -> list[str]:
    """The flags that decide what the code means. The precompiled headers are gcc's, which clang cannot read."""
    words = shlex.split(command)
    flags = []
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            flags += [word, following]
        elif word.startswith(("-D", "-I", "-std", "-fPIC")):
            flags.append(word)
    return flags


def reached(source: Path) -> list[Path]:
    files = [source]
    for file in files:
        names = INCLUDE.findall(file.read_text(encoding="utf-8"))
        headers = (folder / name for name in names for folder in (ROOT, file.parent, ROOT / "build" / "include"))
        files += [header for header in headers if header.exists() and header not in files]
    return files


def mark_of(source: Path, flags: list[str], version: bytes) -> Path:
    key = hashlib.sha256(version + " ".join(flags).replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", Path(__file__), *reached(source)]:
        key.update(file.read_bytes())
    return CACHE / key.hexdigest()


def passing(sources: list[Path], flags: list[str]) -> list[Path]:
    """Prints the findings in the others."""
    if not sources:
        return []
    earlier = [f"--include={source}" for source in sources[:-1]]
    run = subprocess.run([TOOL, "--quiet", str(sources[-1]), "--", *flags, *earlier],
                         capture_output=True, text=True, check=False)
    if run.returncode == 0:
        return sources
    if len(sources) == 1:
        print(run.stdout or run.stderr, flush=True)
        return []
    named = [source for source in sources if re.search(f"{re.escape(str(source))}:.*error", run.stdout)] or sources
    parts = [[source] for source in named] + [[source for source in sources if source not in named]]
    return [source for part in parts for source in passing(part, flags)]


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    database = json.loads((ROOT / "build" / "compile_commands.json").read_text(encoding="utf-8"))
    flags = {Path(entry["file"]).resolve(): flags_of(entry["command"]) for entry in database}
    flags |= {file: WINDOWS_FLAGS for top in ("core", "tests") for file in (ROOT / top).rglob("*_windows.cpp")}
    given = [ROOT / name for name in sys.argv[1:]]
    sources = [file for file in given if file.suffix in (".c", ".cpp")]
    if not sources:  # A header is checked as a part of the sources that include it.
        sources = [file for file in flags if file.is_file() and set(reached(file)) & set(given)]
    if JOLT_BENCHMARK in sources and JOLT_BENCHMARK not in flags:
        print(f"clang-tidy: {JOLT_BENCHMARK.name} is left out, as the build has not found Jolt")
        sources.remove(JOLT_BENCHMARK)
    if unbuilt := [str(source) for source in sources if source not in flags]:
        print("Not part of the build (run scripts/test first):", *unbuilt, file=sys.stderr)
        return 1
    version = subprocess.check_output([TOOL, "--version"]).splitlines()[0]
    marks = {source: mark_of(source, flags[source], version) for source in sources}
    folders: dict[tuple[Path, str], list[Path]] = {}
    for source in sources:
        if not marks[source].exists():
            folders.setdefault((source.parent, str(flags[source])), []).append(source)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed in pool.map(lambda files: passing(files, flags[files[0]]), folders.values()):
            for source in passed:
                marks[source].touch()
    clean = sum(mark.exists() for mark in marks.values())
    print(f"clang-tidy: {clean} of {len(marks)} files are clean")
    return 0 if clean == len(marks) else 1


if __name__ == "__main__":
    sys.exit(main())
