import pytest

from cli.text.hints import hint_for
from domain.refusals import Refusal
from infrastructure.readers.formats import read
from infrastructure.readers.found_log import Options


@pytest.fixture
def reading(tmp_path):
    """Reads text or bytes as a file whose name says nothing of its format."""

    def reading(content, **options):
        path = tmp_path / "log"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, Options(**options))

    return reading


@pytest.fixture
def refusal(reading):
    """The message and hint with which a file is refused."""

    def refusal(content, **options):
        with pytest.raises(Refusal) as caught:
            reading(content, **options)
        assert caught.value.code == "bad_input"
        return f"{caught.value.message} {hint_for(caught.value.steps)}"

    return refusal
