"""The build backend: setuptools, with Zig from PyPI where the system has no C compiler."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, build_meta
from setuptools.build_meta import build_editable, build_sdist, build_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, CompileError, PlatformError

__all__ = ["build_editable", "build_sdist", "build_wheel"]

# Where Zig has no wheel, asking for it would fail the whole install.
_ZIG = (
    "ziglang>=0.14; sys_platform in 'linux darwin win32' "
    "and platform_machine in 'x86_64 AMD64 aarch64 arm64 ARM64'"
)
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
    """Zig is 400 MB unpacked, so only those who need it get it."""
    return [*build_meta.get_requires_for_build_wheel(), *([] if _has_compiler() else [_ZIG])]


get_requires_for_build_editable = get_requires_for_build_wheel


class BuildCore(build_ext):
    def build_extension(self, ext: Extension) -> None:
        headers = Path(sysconfig.get_path("include"))
        if not (headers / "Python.h").exists():
            headers = Path(__file__).with_name("include")
        ext.include_dirs.append(str(headers))
        if _has_compiler():
            super().build_extension(ext)
        else:
            self._build_with_zig(ext, headers)

    def _build_with_zig(self, ext: Extension, headers: Path) -> None:
        module = Path(self.get_ext_fullpath(ext.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", "-shared", "-s"]
        command += ["-O3", "-DNDEBUG", f"-I{headers}", *map(str, ext.sources), "-o", str(module)]
        with tempfile.TemporaryDirectory() as cache:
            env = {**os.environ, "ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
            result = subprocess.run(command + _LINKING.get(sys.platform, []), env=env, check=False)
        if result.returncode:
            # The core is optional, so setuptools warns and goes on.
            raise CompileError("Zig could not compile the search core")
