import pytest

from pipeline.errors import InputError
from pipeline.readers.hints import parse_hints
from pipeline.readers.sector_file import read_sector


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file whose extension says nothing, with `xml` beside it."""

    def read(content, xml=None, skip_bad=False, **hints):
        path = tmp_path / "Old Veil.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if xml is not None:
            path.with_suffix(".xml").write_bytes(xml.encode())
        return read_sector(path, skip_bad, hints=parse_hints(**hints))

    return read


@pytest.fixture
def refusal(read):
    """The message with which a file is refused."""

    def refusal(*content, **options):
        with pytest.raises(InputError) as caught:
            read(*content, **options)
        assert "Old Veil." in str(caught.value)
        return str(caught.value)

    return refusal
