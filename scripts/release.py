"""Builds each target with zig, and makes its wheel, its archive, and its Debian package or its bundle."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGES = CHECKOUT / "build/packages"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
AUTHOR = "The silica-core authors"
# Linking CMake's probe would have zig compile its runtime a second time, which takes minutes.
PROBE_WITHOUT_LINKING = 'case "$*" in *CompilerId*) set -- -c "$@" ;; esac\n'
# Each form of the manual, and where a Unix system looks for it.
MANUALS = [
    ("man", "man/man1/silica-core.1"),
    ("bash", "bash-completion/completions/silica-core"),
    ("fish", "fish/vendor_completions.d/silica-core.fish"),
    ("zsh", "zsh/site-functions/_silica-core"),
    ("zsh", "zsh/vendor-completions/_silica-core"),
]


@dataclass(frozen=True)
class Target:
    name: str
    triple: str
    wheel_tag: str
    debian_architecture: str = ""
    desktop_platform: str = ""  # Claude Desktop's name for the system

    @property
    def folder(self) -> Path:
        return CHECKOUT / "build" / self.name

    @property
    def program(self) -> Path:
        return self.folder / ("silica-core.exe" if self.desktop_platform == "win32" else "silica-core")

    @property
    def stem(self) -> str:
        return f"silica-core-{VERSION}-{self.name}"


TARGETS = [
    Target("linux-x64", "x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64", debian_architecture="amd64"),
    Target("linux-arm64", "aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64", debian_architecture="arm64"),
    Target("macos-arm64", "aarch64-macos.13.0", "macosx_13_0_arm64", desktop_platform="darwin"),
    Target("macos-x64", "x86_64-macos.13.0", "macosx_13_0_x86_64", desktop_platform="darwin"),
    Target("windows-x64", "x86_64-windows-gnu", "win_amd64", desktop_platform="win32"),
]
HOST = TARGETS[0]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=CHECKOUT)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def build(target: Target, zig: str) -> None:
    # CMake wants each tool as one program.
    tools = target.folder / "tools"
    for tool in ["cc", "c++", "ar", "ranlib", "rc"]:
        flags = f"-target {target.triple} " if tool in ("cc", "c++") else ""
        script = f'#!/bin/sh\n{PROBE_WITHOUT_LINKING if flags else ""}exec "{zig}" {tool} {flags}"$@"\n'
        if not (tools / tool).exists() or (tools / tool).read_text() != script:
            write(tools / tool, script)
            (tools / tool).chmod(0o755)
    settings = [f"-DSILICA_TARGET={target.triple}", f"-DZIG_TOOLS={tools}", "-DCCACHE=OFF"]
    run("cmake", "-B", target.folder, "-G", "Ninja", "--toolchain", CHECKOUT / "cmake/Zig.cmake", *settings)
    run("cmake", "--build", target.folder, "--target", "silica-core")


def add_program(target: Target, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(target.program, folder)


def add_licences(folder: Path) -> None:
    shutil.copytree(CHECKOUT / "third_party/licenses", folder / "licenses")
    for name in ["LICENSE", "cmake/copyright"]:
        shutil.copy(CHECKOUT / name, folder)


def fill_prefix(target: Target, prefix: Path) -> None:
    add_program(target, prefix / "bin")
    documents = prefix / "share/doc/silica-core"
    add_licences(documents)
    shutil.copytree(CHECKOUT / "docs", documents / "docs")
    shutil.copy(CHECKOUT / "README.md", documents)
    for form, place in MANUALS:
        write(prefix / "share" / place, subprocess.check_output([HOST.program, "manual", form], encoding="utf-8"))


def make_wheel(target: Target, scratch: Path) -> None:
    add_program(target, scratch / f"silica_core-{VERSION}.data/scripts")
    info = scratch / f"silica_core-{VERSION}.dist-info"
    add_licences(info)
    fields = [
        "Metadata-Version: 2.1",
        f"Name: {PROJECT['name']}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"License: {PROJECT['license']['text']}",
    ]
    for extra, needs in PROJECT["optional-dependencies"].items():
        fields += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)]
    write(info / "METADATA", "\n".join(fields) + "\n")
    write(info / "WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-{target.wheel_tag}\n")
    run(sys.executable, "-m", "wheel", "pack", "--dest-dir", PACKAGES, scratch)


def make_archive(target: Target, scratch: Path) -> None:
    fill_prefix(target, scratch / target.stem)
    form = "zip" if target.desktop_platform == "win32" else "gztar"
    shutil.make_archive(str(PACKAGES / target.stem), form, scratch, target.stem, owner="root", group="root")


def make_debian_package(target: Target, scratch: Path) -> None:
    fill_prefix(target, scratch / "usr")
    fields = {
        "Package": "silica-core",
        "Version": VERSION,
        "Architecture": target.debian_architecture,
        "Maintainer": AUTHOR,
        "Section": "utils",
        "Priority": "optional",
        "Depends": "libc6 (>= 2.17)",
        "Recommends": "ca-certificates, libcurl4, libedit2",
        "Suggests": "tesseract-ocr, ffmpeg, libreoffice-writer, libreoffice-impress",
        "Description": PROJECT["description"],
    }
    write(scratch / "DEBIAN/control", "".join(f"{name}: {value}\n" for name, value in fields.items()))
    scratch.chmod(0o755)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", scratch, PACKAGES)


def make_desktop_bundle(target: Target, scratch: Path) -> None:
    """A bundle chooses its program by system but not by processor, so each target has its own."""
    add_program(target, scratch / "server")
    add_licences(scratch)
    entry = f"server/{target.program.name}"
    # Whoever installs only the bundle has no command to run `init` with.
    arguments = ["mcp", "--format", "text", "--no-init", "--vault", "${user_config.folder}"]
    folder = {"type": "directory", "title": "Folder", "description": "The folder to search", "required": True}
    manifest = {
        "manifest_version": "0.2",
        "name": "silica-core",
        "version": VERSION,
        "description": PROJECT["description"],
        "author": {"name": AUTHOR},
        "license": PROJECT["license"]["text"],
        "server": {
            "type": "binary",
            "entry_point": entry,
            "mcp_config": {"command": "${__dirname}/" + entry, "args": arguments},
        },
        "user_config": {"folder": folder},
        "compatibility": {"platforms": [target.desktop_platform]},
    }
    write(scratch / "manifest.json", json.dumps(manifest, indent=2))
    run("npx", "--yes", "@anthropic-ai/mcpb@2.1.2", "pack", scratch, PACKAGES / f"{target.stem}.mcpb")


def main() -> None:
    zig, *names = sys.argv[1:]
    if unknown := set(names) - {target.name for target in TARGETS}:
        sys.exit(f"no such target: {', '.join(sorted(unknown))}")
    shutil.rmtree(PACKAGES, ignore_errors=True)
    PACKAGES.mkdir(parents=True)
    build(HOST, zig)  # It writes the manual for all.
    for target in (target for target in TARGETS if not names or target.name in names):
        build(target, zig)
        for make in [make_wheel, make_archive, make_desktop_bundle if target.desktop_platform else make_debian_package]:
            with tempfile.TemporaryDirectory() as scratch:
                make(target, Path(scratch))
    files = sorted(path for path in PACKAGES.iterdir() if path.name != "SHA256SUMS")
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files]
    write(PACKAGES / "SHA256SUMS", "".join(sums))


if __name__ == "__main__":
    main()
