"""A published folder as a zip."""

import time
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from msgspec.structs import replace

from infrastructure.publishing.folder import Files
from infrastructure.publishing.manifest import NAME, Manifest, digest


def write_zip(files: Files, manifest: Manifest, out: BinaryIO) -> None:
    """It holds the manifest too, so that `publish` can bring the unpacked folder up to date."""
    digests, made = {}, time.localtime()[:6]
    with ZipFile(out, "w") as archive:

        def add(name: str, content: bytes) -> None:
            entry = ZipInfo(name, made)
            entry.external_attr = (0o100600 if manifest.view == "gm" else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)

        for name, content in files:
            add(name, content)
            digests[name] = [digest(content)]
        add(NAME, replace(manifest, files=dict(sorted(digests.items()))).encoded())
