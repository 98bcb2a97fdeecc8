"""Invented data in the shapes that real tools and data sets have."""

import io
import json
import zipfile

import pytest

from ontostore.errors import InputError

PAIRS = [("1", "ice cream"), ("1", "tea"), ("2", "1.10")]
RECORDS = [{"id": 1, "tags": ["ice cream", "tea"]}, {"id": 2, "tags": ["1.10"]}]

FIREFOX = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<!-- This is an automatically generated file. -->
<TITLE>Bookmarks</TITLE><H1>Bookmarks Menu</H1>
<DL><p>
  <DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bookmarks Toolbar</H3>
  <DL><p>
    <DT><H3>Food, drink</H3>
    <DD>A folder's note
    <DL><p>
      <DT><A HREF="https://a.example/?x=1&amp;y=2" TAGS="ice cream,R&amp;D">Fish &amp; chips</A>
      <DD>See <a href="https://note.example">this</a> and the <script> element,
      <!-- or <img src="unfinished
    </DL><p>
    <DT><A HREF="https://b.example/" TAGS="tea,linkding:bookmarks.archived"></A>
  </DL><p>
  <HR><DT><A HREF="place:sort=8">Most visited</A>
</DL>"""


def archive(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return saved.getvalue()


def test_bookmarks_keep_titles_and_links(load):
    loaded = load(FIREFOX)
    link = "https://a.example/?x=1&y=2"
    assert loaded.pairs == [(link, "R&D"), (link, "ice cream"), ("https://b.example/", "tea")]
    assert loaded.items[link] == ("Fish & chips", link)
    assert loaded.reading.dropped == {"no tags": 1}


def test_folders_serve_as_tags(load):
    assert load(FIREFOX, folders_as_tags=True).tags == ["Food, drink", "R&D", "ice cream", "tea"]
    with pytest.raises(InputError, match="--folders-as-tags"):
        load(FIREFOX.replace("TAGS=", "OTHER="))


def test_firefox_never_separates_tags_with_spaces(load):
    assert load(FIREFOX.replace(",R&amp;D", "").replace(",linkding:bookmarks.archived", "")).tags == [
        "ice cream",
        "tea",
    ]


def test_a_long_note_is_passed_over_and_its_lines_are_counted(load):
    content = FIREFOX.replace("A folder's note", "<a href='x'>x</a>\n" * 10_000).replace(
        "ice cream", '12" discs'
    )
    with pytest.raises(InputError, match="line 10010: a quote"):
        load(content)


def test_a_firefox_backup(load):
    page = {"uri": "https://a.example/", "title": "A", "tags": "ice cream,tea"}
    tree = {"root": "placesRoot", "children": [{"title": "Food", "children": [page]}]}
    assert load(json.dumps(tree), folders_as_tags=True).tags == ["Food", "ice cream", "tea"]


def test_pinboard_xml(load):
    loaded = load('<?xml version="1.0"?><posts user="a"><post href="u" description="T" tag="a,b c"/></posts>')
    assert (loaded.tags, loaded.items) == (["a,b", "c"], {"u": ("T", "u")})


def test_librarything_with_stray_bytes_and_a_weight(load):
    header = b"Book Id\tTitle\tPrimary Author\tWeight\tTags\tCollections\tSubjects\n"
    row = '5\t"Á" is for\tA, B\t1.28 pounds\tbohème, short stories\tYour library\t'.encode()
    loaded = load(header + row + b"Cort\xe2azar|Fiction\n")
    assert (loaded.tags, loaded.items) == (["bohème", "short stories"], {"5": ('"Á" is for', None)})


def test_zotero_tags_keep_their_commas_and_quotes(load):
    content = (
        'Key,Title,Url,Manual Tags,Automatic Tags\nK,T,https://a.example,"""Big"" data","Paris, France"\n'
    )
    assert load(content).tags == ['"Big" data', "Paris, France"]


@pytest.mark.parametrize(
    "document",
    [
        {
            "1": {"books_id": "1", "collections": [], "tags": ["ice cream", "tea"]},
            "2": {"books_id": "2", "tags": ["1.10"]},
        },
        {"version": 1, "data": {"items": RECORDS}, "errors": []},
        {"id": "export", "tags": [{"id": 5, "name": "tea"}], "bookmarks": RECORDS},
        {"1": ["ice cream", "tea"], "2": ["1.10"]},
        {"item": {"0": 1, "1": 1, "2": 2}, "tag": {"0": "ice cream", "1": "tea", "2": "1.10"}},
        {"columns": ["item", "tag"], "data": PAIRS},
        [{"key": row["id"], "data": {"tags": [{"tag": tag} for tag in row["tags"]]}} for row in RECORDS],
        {"status": 1, "list": {row["id"]: {"tags": {t: {"tag": t} for t in row["tags"]}} for row in RECORDS}},
        [RECORDS[0], {"ID": 2, "Tags": ["1.10"]}],
        PAIRS,
    ],
)
def test_json_shapes(load, document):
    assert load(json.dumps(document, indent=1), name="export.json").pairs == PAIRS


def test_json_numbers_stay_as_written(load):
    assert load('{"id": 123456789012345678901, "tags": [1.10]}').pairs == [("123456789012345678901", "1.10")]


def test_tags_that_first_appear_late_are_found(load):
    assert load('{"id": 1}\n' * 3000 + '{"id": 2, "tags": ["a"]}\n').pairs == [("2", "a")]


def test_a_bad_json_line(load):
    content = '{"id": 1, "tags": ["a"]}\n{"id": 2, "tags": [}\n[]\n{"id": 3, "tags": ["b"]}\n'
    with pytest.raises(InputError, match="line 2: not valid JSON"):
        load(content)
    loaded = load(content, skip_malformed=True)
    assert (loaded.tags, loaded.reading.dropped) == (["a", "b"], {"malformed": 2})


@pytest.mark.parametrize("bad", ['<row Id="2" Tags="&#x1B;" />', '<row Id="2" Tags="|x', "<row Id=2 />"])
def test_a_bad_xml_row(load, bad):
    rows = ['<row Id="1" PostTypeId="1" Tags="|a|b|" />', bad, '<row Id="3" Tags="&lt;c&gt;&lt;d&gt;" />']
    content = "\n".join(["<posts>", *rows, "</posts>"])
    with pytest.raises(InputError, match="line 3: not well-formed"):
        load(content)
    loaded = load(content, skip_malformed=True)
    assert (loaded.tags, loaded.reading.dropped) == (["a", "b", "c", "d"], {"malformed": 1})


def test_movielens_tags_may_hold_colons_and_quotes(load):
    content = (
        '1::2::"quoted::1139045764\n1::2::std::map::1139045764\n1::2::wow:::1139045764\n1::3::a::1139045764\n'
    )
    assert load(content).tags == ['"quoted', "a", "std::map", "wow:"]


def test_a_movielens_archive_gives_its_tags(load):
    files = {
        "ml/README.txt": "userId,movieId,tag\n",
        "ml/movies.csv": "movieId,title,genres\n1,A,Drama|War\n",
        "ml/ratings.csv": "userId,movieId,rating\n1,1,4.0\n",
        "ml/genome-scores.csv": "movieId,tagId,relevance\n1,1,0.5\n",
        "ml/genome-tags.csv": "tagId,tag\n1,007\n",
        "ml/tags.csv": "userId,movieId,tag,timestamp\n1,1,funny,1139045764\n",
    }
    assert load(archive(files)).tags == ["funny"]
    assert load(archive(files), member="movies.csv").tags == ["Drama", "War"]


HETREC = {
    "artists.dat": 'id\tname\turl\n52\t"Weird" Al\thttps://a.example\n',
    "artist_tags.dat": "artistID\ttagID\ttagWeight\n52\t13\t1\n",
    "tags.dat": "tagID\ttagValue\r\n13\tespañol\r\n".encode("latin-1"),
    "user_taggedartists.dat": "userID\tartistID\ttagID\tday\tmonth\tyear\n2\t52\t13\t1\t4\t2009\n",
    "user_taggedartists-timestamps.dat": "userID\tartistID\ttagID\ttimestamp\n2\t52\t13\t1238536800000\n",
}


def test_a_hetrec_archive_is_read_once_with_its_names(load):
    assert load(archive(HETREC)).rows == [{"user": "2", "item": "52", "tag": "español", "count": 1}]


@pytest.mark.parametrize(
    "names", ["tag_id,tag_name\n0,-\n5,to-read\n", "id\tvalue\n5\tto-read\n", "5,to-read\n"]
)
def test_tag_ids_need_their_names(load, tmp_path, names):
    (path := tmp_path / "tags.csv").write_text(names)
    content = "goodreads_book_id,tag_id,count\n1,5,12\n"
    with pytest.raises(InputError, match="--tag-names"):
        load(content)
    assert load(content, tag_names=path).rows == [{"user": None, "item": "1", "tag": "to-read", "count": 12}]
    with pytest.raises(InputError, match="line 3: the tag id '6' has no name"):
        load(content + "1,6,1\n", tag_names=path)


def test_the_names_can_be_one_of_several_files(load):
    assert load(HETREC["tags.dat"], HETREC["user_taggedartists.dat"]).tags == ["español"]
