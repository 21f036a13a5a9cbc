"""Builds a wheel that carries every library it needs, with their licences. Debian or Ubuntu only.

usage: make_wheel.py WORK_FOLDER OUTPUT_FOLDER
"""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Compiled into the binaries, so no library's file shows them.
HEADER_PACKAGES = ["libcereal-dev", "libcli11-dev"]


def call(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def only(folder: Path, pattern: str) -> Path:
    (path,) = folder.glob(pattern)
    return path


def packages_of(bundled: Path) -> list[str]:
    """auditwheel adds a hash to each library's name."""
    name = re.sub(r"-[0-9a-f]{8}(?=\.)", "", bundled.name)
    owners = call("dpkg-query", "--search", f"*/{name}").splitlines()
    return [line.partition(":")[0] for line in owners]


def add_nanobind_licences(folder: Path) -> None:
    nanobind = importlib.metadata.distribution("nanobind")
    header = nanobind.locate_file("nanobind/ext/robin_map/include/tsl/robin_map.h").read_text()
    (folder / "nanobind.txt").write_text(str(nanobind.read_text("licenses/LICENSE")))
    (folder / "robin-map.txt").write_text(header.partition("#ifndef")[0])


def add_licences(contents: Path) -> None:
    libraries = (contents / "coterie.libs").iterdir()
    packages = {name for path in libraries for name in packages_of(path)}
    folder = only(contents, "*.dist-info") / "licenses" / "bundled"
    folder.mkdir()
    add_nanobind_licences(folder)
    for package in [*packages, *HEADER_PACKAGES]:
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")
    # Debian's notices refer to these for the full texts.
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    fields = "${Package} ${Version}, from the source package ${source:Package} ${source:Version}\n"
    listing = call("dpkg-query", "--show", "--showformat", fields, *packages, *HEADER_PACKAGES)
    (folder / "PACKAGES.txt").write_text(listing, encoding="utf-8")


def main(work: str, output: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        plain, repaired, unpacked = (Path(temporary, x) for x in ("plain", "repaired", "unpacked"))
        settings = [f"-Cbuild-dir={work}", "-Ccmake.define.COTERIE_LINK_MATIO=ON"]
        subprocess.run([sys.executable, "-m", "build", "-w", "-o", plain, *settings], check=True)
        call("auditwheel", "repair", "--wheel-dir", repaired, only(plain, "*.whl"))
        call("wheel", "unpack", "--dest", unpacked, only(repaired, "*.whl"))
        contents = only(unpacked, "*")
        add_licences(contents)
        # auditwheel's own launcher fails after pip install --user.
        shutil.copyfile(Path(__file__).parent / "launcher.py", only(contents, "*.data/scripts/*"))
        Path(output).mkdir(exist_ok=True)
        print(call("wheel", "pack", "--dest-dir", output, contents), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
