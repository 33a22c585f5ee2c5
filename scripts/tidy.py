"""Runs clang-tidy on the given source files, skipping those that passed before with the same content.

A file's key covers its text, the project headers that it reaches, its compiler flags, the checks and the tool.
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


def check(source: Path, flags: list[str], version: bytes) -> bool:
    key = hashlib.sha256(version + " ".join(flags).replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", *reached(source)]:
        key.update(file.read_bytes())
    mark = CACHE / key.hexdigest()
    if mark.exists():
        return True
    run = subprocess.run([TOOL, "--quiet", str(source), "--", *flags], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        mark.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    database = json.loads((ROOT / "build" / "compile_commands.json").read_text(encoding="utf-8"))
    flags = {Path(entry["file"]).resolve(): flags_of(entry["command"]) for entry in database}
    sources = [ROOT / name for name in sys.argv[1:] if name.endswith(".cpp")]
    if JOLT_BENCHMARK in sources and JOLT_BENCHMARK not in flags:
        print(f"clang-tidy: {JOLT_BENCHMARK.name} is left out, as the build has not found Jolt")
        sources.remove(JOLT_BENCHMARK)
    if unbuilt := [str(source) for source in sources if source not in flags]:
        print("Not part of the build (run scripts/test first):", *unbuilt, file=sys.stderr)
        return 1
    version = subprocess.check_output([TOOL, "--version"]).splitlines()[0]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda source: check(source, flags[source], version), sources))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
