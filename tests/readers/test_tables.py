"""Headers, columns, dialects and the accounting of rows."""

import datetime
import io

import numpy
import openpyxl
import pandas
import pytest

from ontostore.errors import InputError
from tests.readers.writers import workbook

PAIRS = [("1", "coffee"), ("1", "tea"), ("2", "milk")]


@pytest.mark.parametrize(
    "content",
    [
        "ITEM|Tag\n1|coffee\n1|tea\n2|milk",
        "item tag\n1 coffee\n1 tea\n2 milk\n",
        "item::tag\n1::coffee\n1::tea\n2::milk\n",
        "item,tag\r1,coffee\r1,tea\r2,milk\r",
        "sep=;\nitem;tag\n1;coffee\n1;tea\n2;milk\n",
        "Tags\nExported by,Ann, in May\n\nitem,tag\n1,coffee\n\n1,tea\n,\n2,milk\n\n",
        ' item , tag \n 1 , "coffee" \n"1" ,tea\n2,\xa0milk \n',
        "'item','tag'\n'1','coffee'\n'1','tea'\n'2','milk'\n",
        'item,tag,"a\nnote\n"\n1,coffee,"two\nlines"\n1,tea,\n2,milk,\n',
        'item,tag,note\n1,coffee,"say \\"hi\\", then"\n1,tea,\n2,milk,\n',
        "item,tag,\n1,coffee\n1,tea,\n2,milk,,\n",
        "item,tag\n1,coffee\n\ufeffitem,tag\n1,tea\n2,milk\n",
        "id,post_id,tag\n7,1,coffee\n8,1,tea\n9,2,milk\n",
        "drink,keyword\n1,coffee\n1,tea\n2,milk\n",
        "item,tag_id,tag_name\n1,5,coffee\n1,6,tea\n2,7,milk\n",
        "id,tag1,tag2\n1,coffee,tea\n2,milk\n",
        "id,author_id,num_tags,user_tags\n1,5,2,coffee|tea\n2,5,1,milk\n",
        'id\ttitle\ttags\n1\t"Heroes\tcoffee, tea\n2\tA 12"\tmilk\n',
        "1,coffee\n1,tea\n2,milk\n",
        "My tags\n1\tcoffee\n1\ttea\n2\tmilk\n",
        "9;1;coffee;2020-01-01\n9;1;tea;2020-01-01\n8;2;milk;2020-01-02\n",
    ],
)
def test_tables_as_people_save_them(load, content):
    assert load(content).pairs == PAIRS


def test_a_file_with_no_header_keeps_rows_that_look_like_one(load):
    loaded = load("cup,tags\ncup,tea\nbook,tags\n")
    assert loaded.pairs == [("book", "tags"), ("cup", "tags"), ("cup", "tea")]
    assert "No header" in loaded.notes


def test_options_override_the_guesses(load):
    loaded = load(
        "a~b~c~d\nx~1~p/q~3\n", separator="~", item="B", tag="3", user="a", count="d", tag_separator="/"
    )
    assert sorted(tuple(row.values()) for row in loaded.rows) == [("x", "1", "p", 3), ("x", "1", "q", 3)]
    assert load("cup,tea\npot,milk\n", header=False).pairs == [("cup", "tea"), ("pot", "milk")]
    assert load("item,tag\n1,чай\n".encode("cp1251"), encoding="cp1251").tags == ["чай"]
    assert load("id,genres,topics\n1,a,b\n", tag=["genres", "topics"]).tags == ["a", "b"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,genres,topics\n1,a,b\n", {}, "'genres', 'topics'. Choose with --tag"),
        ("where,when,tag\nx,y,a\n", {}, "no item column .* --item"),
        ("1,a,b\n2,c,d\n", {}, r"no header, .* 2 \('a'\).* --item 1 --tag 2"),
        ("item,tag\n1,a\n", {"user": "who"}, "no column named 'who'.* --user .* 'item', 'tag'"),
        ("item,tag\n1,a\n", {"input_format": "pdf"}, "Unknown input format"),
        ("item,tag\n1,a\n", {"encoding": "runes"}, "Unknown encoding"),
        (b"item,tag\n1,a\n2,caf\xe9\n", {"encoding": "utf-8"}, "line 3: not utf-8 text.* --encoding"),
        ('{"error": "forbidden", "code": 403}', {}, "no rows with tags"),
        (b"%PDF-1.7\n", {}, "binary"),
        (b"7z\xbc\xaf\x27\x1c", {}, "Unpack it first"),
        ("item,tag\n1,a\n2,b,c\n", {}, "line 3: 3 field.* --skip-malformed"),
        ('item,tag,note\n1,a,"x\ny"\n\n2,b\n', {}, "line 5: 2 field"),
        ('item,tag\n1,"a\n2,b\n3,c"\n4,d\n4,e\n', {}, "line 2: a quote left open"),
        ("item,tag,count\n1,a,2\n1,b,many\n", {}, "line 3: the count 'many'"),
        ("item,tag,count\n1,a,1.200\n", {}, "line 2: the count '1.200'"),
    ],
)
def test_refusals_name_the_place_and_the_fix(load, content, options, message):
    with pytest.raises(InputError, match=message):
        load(content, **options)


def test_every_dropped_row_has_its_reason(load):
    rows = [
        "1,a,2",
        "1,b,",
        '1,c,"1,200"',
        "1,d,3.0",
        "",
        ",e,1",
        "2,,1",
        "2,f,0",
        "2,g,-1",
        "2,h,x",
        "2",
        "item,tag,count",
    ]
    loaded = load("\n".join(["item,tag,count", *rows]), skip_malformed=True)
    assert {row["tag"]: row["count"] for row in loaded.rows} == {"a": 2, "b": 1, "c": 1200, "d": 3}
    assert loaded.reading.rows == len(rows)
    assert loaded.reading.dropped == {
        "blank row": 1,
        "count is not positive": 2,
        "malformed": 2,
        "no item": 1,
        "no tags": 1,
        "repeated header": 1,
    }
    assert "line 11" in loaded.notes


def test_skipping_an_open_quote_costs_only_its_line(load):
    loaded = load('item,tag,note\n1,"a,\n2,b,\n3,c,"two\nlines"\n4,d,\n', skip_malformed=True)
    assert (loaded.tags, loaded.reading.dropped) == (["b", "c", "d"], {"malformed": 1})


def test_a_fault_deep_in_a_large_file_has_its_line_and_loses_no_other_row(load):
    rows = [
        f"{number // 3},a-rather-long-tag-{number % 50}" if number % 1000 else "" for number in range(60_000)
    ]
    rows[55_555] += ",extra"
    content = "\n".join(["item,tag", *rows])
    with pytest.raises(InputError, match="line 55557:"):
        load(content)
    reading = load(content, skip_malformed=True).reading
    assert (reading.rows, reading.dropped) == (60_000, {"blank row": 60, "malformed": 1})


def test_duplicates_are_kept_and_the_title_does_not_depend_on_order(load):
    rows = ["1,a,Zed,https://example.org/1", "1,a,Abe,", "2,b,,"]
    for order in (rows, rows[::-1]):
        loaded = load("\n".join(["item,tag,title,url", *order]))
        assert loaded.items == {"1": ("Abe", "https://example.org/1"), "2": (None, None)}
        assert loaded.reading.commonest_tags == {"a": 2, "b": 1}


def test_rows_with_no_id_stay_apart_in_files_of_one_name(load):
    loaded = load("tags,year\na|b,1990\n", "tags,year\nc|d,1991\n")
    assert sorted(loaded.items) == ["tags.txt (2):2", "tags.txt:2"]


def test_a_richer_column_is_pointed_out(load):
    rows = [f'{n},{"todo" if n == 3 else ""},"a{n}, b"' for n in range(20)]
    assert "richer: 'keywords' (pass --tag 'keywords')" in load("\n".join(["id,tags,keywords", *rows])).notes


def test_tags_that_spill_into_unnamed_columns_are_pointed_out(load):
    assert "--tag 2 --tag 3" in load("item,tag,\n1,a,b\n2,c,\n").notes


def test_a_guessed_code_page_is_shown(load):
    assert "Windows-1252. If 'café' looks wrong" in load(b"item,tag\n1,caf\xe9\n").notes


def test_a_workbook_with_numbers_dates_and_other_sheets(load):
    rows = [
        ["My tags"],
        [],
        [None, "Item", "Tag", "A\nnote"],
        [None, 7, 1984],
        [None, 7, datetime.date(2020, 9, 11)],
    ]
    loaded = load(workbook(About=[["Made by", "Ann"]], Data=rows))
    assert loaded.pairs == [("7", "1984"), ("7", "2020-09-11")]
    assert "made into a date" in loaded.notes
    assert "About" in loaded.notes


def test_a_sheet_can_be_chosen(load):
    content = workbook(Old=[["item", "tag"], [1, "a"]], New=[["item", "tag"], [1, "b"]])
    assert (load(content).tags, load(content, member="new").tags) == (["a", "b"], ["b"])


def test_a_merged_item_belongs_to_each_of_its_rows(load):
    book = openpyxl.Workbook()
    for row in [("item", "tag"), *PAIRS]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(saved := io.BytesIO())
    assert load(saved.getvalue()).pairs == PAIRS


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame({"Item": [1, 1, 2, None], "Tag": ["coffee", "tea", "milk", None]}),
        pandas.DataFrame({"id": [1, 2, 3], "tags": [numpy.array(["coffee", "tea"]), {"milk"}, pandas.NA]}),
        pandas.DataFrame({"tags": {1: ["coffee", "tea"], 2: ("milk",)}}),
        pandas.DataFrame(PAIRS, columns=["item", "tag"]).astype("category").set_index("item"),
        pandas.DataFrame(PAIRS),
    ],
)
def test_data_frames(load, frame):
    assert load(frame).pairs == PAIRS


def test_stray_nuls_do_not_make_a_file_binary_or_utf_16(load):
    assert load("item,tag\n1,a\0b\n2,b\x1b[0m\n3,c\0\n").tags == ["a\0b", "b\x1b[0m", "c\0"]


def test_a_separator_that_splits_nothing_is_named(load):
    with pytest.raises(InputError, match="--separator ';' does not split"):
        load("item,tags\n1,a;b\n", separator=";")


def test_a_file_with_no_sound_row_is_not_called_empty(load):
    with pytest.raises(InputError, match="line 1: a quote"):
        load('"item" "tag"\n"1" "x" "a b"\n')


def test_folders_are_asked_of_a_file_without_them(load):
    assert "no folders" in load("item,tag\n1,a\n", folders_as_tags=True).notes


@pytest.mark.parametrize("comma", "、\uff0c")
def test_chinese_and_japanese_commas_separate_tags(load, comma):
    assert load(f"id,tags\n1,犬{comma}猫\n2,鳥\n").tags == ["犬", "猫", "鳥"]
