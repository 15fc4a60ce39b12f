import tomllib

import pytest

from sectorsmith.editor.toml_file import TomlFile

TEXT = """\
seed = 7  # ours

[[world]]
hex = "0101"   # home
note = '''
[[world]]
# not a comment'''

# About the label.
[[label]]
hex = "0102"
text = "Café"

[[world]]
hex = "0103"
[[world.bodies]]
kind = "belt"

# [[known]]
"""
SAVED = [
    ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("utf-8", "\r"),
]  # fmt: skip


@pytest.mark.parametrize(("encoding", "newline"), SAVED)
def test_an_edit_changes_only_its_own_lines_however_the_file_was_saved(encoding, newline):
    file = TomlFile(TEXT.replace("\n", newline).encode(encoding))
    first, second = file.entries("world")
    first.update({"hex": "0201", "name": "Né"})
    second.update({"port": "A"})
    file.add("label", {"hex": "0104", "text": "Two"})
    expected = (
        TEXT.replace('"0101"', '"0201"')
        .replace("comment'''\n", "comment'''\nname = \"Né\"\n")
        .replace('"0103"\n', '"0103"\nport = "A"\n')
        .replace('"Café"\n', '"Café"\n\n[[label]]\nhex = "0104"\ntext = "Two"\n')
    )
    assert file.encoded() == expected.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize("text", [TEXT, "seed = 7\n", "# only a comment\n"])
def test_adding_an_entry_and_deleting_it_leaves_the_file_as_it_was(text):
    file = TomlFile(text.encode())
    for table in ("world", "route"):
        file.add(table, {"hex": "0909"}).delete()
    assert file.encoded() == text.encode()


@pytest.mark.parametrize(
    "value", ['"""', 'a\\b\n""" \'\'\'\n[[world]]\n# c"', ["0101"] * 30, [{"a b": [1.5, True]}] * 9, {}]
)
def test_any_value_is_read_back_as_it_was_given(value):
    file = TomlFile(b"seed = 7")
    file.add("world", {"note": value})
    assert tomllib.loads(file.encoded().decode()) == {"seed": 7, "world": [{"note": value}]}


def test_inline_entries_and_dotted_keys_are_edited_where_they_are():
    file = TomlFile(b'calendar.week = 3\nlabel = [{hex = "0101", text = "A"}]\n\n[space]\n')
    file.settings("calendar").update({"week": 4})
    file.add("label", {"hex": "0102", "text": "B"})
    next(file.entries("label")).delete()
    file.settings("").update({"name": "N"})
    assert tomllib.loads(file.encoded().decode()) == {
        "calendar": {"week": 4}, "label": [{"hex": "0102", "text": "B"}], "name": "N", "space": {}
    }  # fmt: skip


def test_a_letter_that_an_old_code_page_lacks_makes_the_file_utf8():
    file = TomlFile('name = "Café"\n'.encode("cp1252"))
    file.settings("").update({"seed": "Łódź"})
    assert file.encoded().decode() == 'name = "Café"\nseed = "Łódź"\n'
