"""Google's own LevelDB, which Foundry runs on, through its C interface."""

import ctypes
import json
import os
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p
from ctypes.util import find_library

import pytest

from tests.programs import missing

_ERROR = POINTER(c_char_p)
_BYTES = (c_char_p, c_size_t)
_SIGNATURES = {
    "options_create": (c_void_p,),
    "options_set_create_if_missing": (None, c_void_p, ctypes.c_ubyte),
    "options_set_write_buffer_size": (None, c_void_p, c_size_t),
    "options_set_compression": (None, c_void_p, ctypes.c_int),
    "writeoptions_create": (c_void_p,),
    "readoptions_create": (c_void_p,),
    "open": (c_void_p, c_void_p, c_char_p, _ERROR),
    "close": (None, c_void_p),
    "writebatch_create": (c_void_p,),
    "writebatch_destroy": (None, c_void_p),
    "writebatch_put": (None, c_void_p, *_BYTES, *_BYTES),
    "writebatch_delete": (None, c_void_p, *_BYTES),
    "write": (None, c_void_p, c_void_p, c_void_p, _ERROR),
    "get": (c_void_p, c_void_p, c_void_p, *_BYTES, POINTER(c_size_t), _ERROR),
    "free": (None, c_void_p),
    "compact_range": (None, c_void_p, *_BYTES, *_BYTES),
}


class LevelDb:
    def __init__(self, folder, write_buffer=4 * 2**20, compressed=True):
        self.folder = folder
        self.library = ctypes.CDLL(find_library("leveldb"))
        self.options = self._call("options_create")
        self._call("options_set_create_if_missing", self.options, 1)
        self._call("options_set_write_buffer_size", self.options, write_buffer)
        self._call("options_set_compression", self.options, int(compressed))
        self.writing, self.reading = self._call("writeoptions_create"), self._call("readoptions_create")
        folder.mkdir(parents=True, exist_ok=True)
        self.open()

    def _call(self, name, *arguments):
        function = getattr(self.library, f"leveldb_{name}")
        function.restype, *types = _SIGNATURES[name]
        function.argtypes, error = types, c_char_p()
        result = function(*arguments, byref(error)) if _ERROR in types else function(*arguments)
        assert error.value is None, error.value
        return result

    def open(self):
        self.database = self._call("open", self.options, os.fsencode(self.folder))

    def close(self):
        if self.database:
            self._call("close", self.database)
        self.database = None

    def restart(self):
        self.close()
        self.open()

    def compact(self):
        self._call("compact_range", self.database, None, 0, None, 0)

    def write(self, writes):
        """One batch of keys with their values, where None deletes."""
        batch = self._call("writebatch_create")
        for key, value in writes:
            if value is None:
                self._call("writebatch_delete", batch, key, len(key))
            else:
                self._call("writebatch_put", batch, key, len(key), value, len(value))
        self._call("write", self.database, self.writing, batch)
        self._call("writebatch_destroy", batch)

    def get(self, key):
        size = c_size_t()
        if not (address := self._call("get", self.database, self.reading, key, len(key), byref(size))):
            return None
        value = ctypes.string_at(address, size.value)
        self._call("free", address)
        return value

    def post(self, *messages):
        """Store chat messages, or tombstones, as Foundry does."""
        for each in messages:
            value = None if "$$deleted" in each else json.dumps(each).encode()
            self.write([(f"!messages!{each['_id']}".encode(), value)])


@pytest.fixture
def leveldb():
    """Opens a folder as a database, which is closed after the test."""
    if not find_library("leveldb"):
        missing("LevelDB's library is not installed: on Debian it is libleveldb1d")
    opened = []

    def open_database(folder, **options):
        opened.append(LevelDb(folder, **options))
        return opened[-1]

    yield open_database
    for each in opened:
        each.close()
