"""The build backend: setuptools, with Zig from PyPI where the system has no C compiler."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from importlib import resources
from importlib.util import find_spec
from pathlib import Path

from setuptools import Distribution, Extension, build_meta
from setuptools.build_meta import build_editable, build_sdist, build_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, CompileError, PlatformError

__all__ = ["build_editable", "build_sdist", "build_wheel"]

# Zig changes much between releases, so none newer than was tried. The oldest is for macOS 11.
ZIG = "ziglang>=0.12,<0.18"
# Where Zig has no wheel, pip's complaint about that would hide that a compiler is what is missing.
_ZIG_WHERE_IT_EXISTS = (
    f"{ZIG}; sys_platform in 'linux darwin win32' "
    "and platform_machine in 'x86_64 AMD64 aarch64 arm64 ARM64'"
)
_NO_CORE = (
    "Fourfall cannot be installed, because its search core could not be compiled: {reason}. "
    "Install a C compiler (Debian: gcc and libc6-dev; macOS: xcode-select --install; "
    "Windows: Microsoft's C++ Build Tools) and try again, or use a ready-made executable."
)
_OPTIMISED = ["-O3", "-DNDEBUG"]
_LINKING = {
    "win32": [str(Path(sys.base_prefix, "libs", "python3.lib"))],
    "darwin": ["-undefined", "dynamic_lookup"],
}


def _has_compiler() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <string.h>\nvoid PyInit_probe(void) {}\n")
        probe = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        probe.build_lib = probe.build_temp = folder
        probe.ensure_finalized()
        try:
            probe.run()
        except (CCompilerError, PlatformError):
            return False
    return True


def get_requires_for_build_wheel(config_settings: dict[str, str] | None = None) -> list[str]:
    """Asks for Zig only where there is no compiler, because it is 400 MB unpacked."""
    compiler = [] if _has_compiler() else [_ZIG_WHERE_IT_EXISTS]
    return [*build_meta.get_requires_for_build_wheel(), *compiler]


get_requires_for_build_editable = get_requires_for_build_wheel


def _zig(scratch: str, *words: str | Path, path: Path | None = None) -> None:
    env = {**os.environ, "ZIG_GLOBAL_CACHE_DIR": scratch, "ZIG_LOCAL_CACHE_DIR": scratch}
    if path:
        env["PYTHONPATH"] = str(path)
    command = [sys.executable, "-m", "ziglang", *words]
    if subprocess.run(command, cwd=scratch, env=env, check=False).returncode:
        raise CompileError("Zig could not compile the search core")


def compile_with_zig(
    sources: Iterable[Path], module: Path, *options: str, path: Path | None = None
) -> None:
    """Compiles a module. `path` is where the package ziglang is, if this Python lacks it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Not in place: on Windows an import library appears beside it.
        command = ["cc", "-mcpu=baseline", "-shared", "-s", *_OPTIMISED, "-o", module.name]
        _zig(scratch, *command, *sources, *options, path=path)
        shutil.copy(Path(scratch, module.name), module)


def _compile_without_cache(sources: Iterable[Path], module: Path, headers: Path) -> None:
    """Compiles with the Clang and the linker inside Zig, against Windows's own libraries."""
    zig = Path(str(resources.files("ziglang")), "lib")
    includes = (headers, zig / "include", zig / "libc" / "include" / "any-windows-any")
    system = Path(os.environ["SYSTEMROOT"], "System32")
    libraries = (system / name for name in ("kernel32.dll", "ucrtbase.dll", "ntdll.dll"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _zig(scratch, "clang", "-c", *_OPTIMISED, *(f"-isystem{it}" for it in includes), *sources)
        link = ["lld-link", "-lldmingw", "-dll", "-noentry", f"-out:{module}"]
        link += ["-alternatename:___chkstk_ms=__chkstk", *_LINKING["win32"]]
        _zig(scratch, *link, *Path(scratch).glob("*.o"), *libraries)


class BuildCore(build_ext):
    """Compiles the search core. The game cannot play without it, so a failure ends the install."""

    def build_extension(self, ext: Extension) -> None:
        try:
            self._compile(ext)
        except (CCompilerError, PlatformError) as error:
            raise CompileError(_NO_CORE.format(reason=error)) from error

    def _compile(self, ext: Extension) -> None:
        headers = Path(sysconfig.get_path("include"))
        if not (headers / "Python.h").exists():
            headers = Path(__file__).with_name("include")
        ext.include_dirs.append(str(headers))
        if _has_compiler():
            super().build_extension(ext)
            return
        if not find_spec("ziglang"):
            raise CompileError("no C compiler works here, and the package ziglang is not installed")
        sources = [Path(name).resolve() for name in ext.sources]
        module = Path(self.get_ext_fullpath(ext.name)).resolve()
        module.parent.mkdir(parents=True, exist_ok=True)
        try:
            compile_with_zig(sources, module, f"-I{headers}", *_LINKING.get(sys.platform, []))
        except CompileError:
            if os.name != "nt":
                raise
            # `zig cc` locks its cache in a way that Wine does not support.
            _compile_without_cache(sources, module, headers)
