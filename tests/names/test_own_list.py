import pytest

from pipeline.campaign.name_list import read_name_list
from pipeline.errors import InputError

LIST = "# Ports\n\nTessaly\n  New   Åland \t\nTESSALY\nStation #9  # a favourite\nWit's End, Upper"
NAMES = ("Tessaly", "New Åland", "Station #9", "Wit's End, Upper")


def read(tmp_path, data):
    path = tmp_path / "names.txt"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_name_list(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    assert read(tmp_path, LIST.replace("\n", line_end).encode(encoding)) == NAMES


def test_pasted_text_is_tidied(tmp_path):
    pasted = "- Tessaly\n* Far\u00a0Cry\n• A\u030aland\n\ufeffIthaca\u200b\n61 Cygni\n"
    assert read(tmp_path, pasted) == ("Tessaly", "Far Cry", "Åland", "Ithaca", "61 Cygni")


def test_a_spreadsheet_column_loses_its_quotes(tmp_path):
    assert read(tmp_path, '"Rest, Upper"\n"The ""Rock"""\n') == ("Rest, Upper", 'The "Rock"')


def test_markup_stays_text(tmp_path):
    assert read(tmp_path, "</script>\n=1+1\n../x") == ("</script>", "=1+1", "../x")


def test_an_empty_file_has_no_names(tmp_path):
    assert read(tmp_path, "") == ()


@pytest.mark.parametrize(
    ("line", "cause"), [("Bad\x1b[31m", "U\\+001B"), ("x" * 201, "201 characters"), ("One\tTwo", "a tab")]
)
def test_a_bad_line_is_refused_by_number(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"names.txt: line 3: .*{cause}"):
        read(tmp_path, f"Good\n\n{line}\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot be read"):
        read_name_list(tmp_path / "absent.txt")
