"""Following every link of an atlas's pages and styles, without a browser."""

import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import parse_qs, unquote, urlsplit


def _attributes(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda _, pairs: found.extend(pairs)
    parser.feed(page.decode())
    return found


def broken_links(files):
    """Return the links that lead nowhere, and the addresses of the worlds that links open on the map."""
    pages = {path: _attributes(data) for path, data in files.items() if path.endswith(".html")}
    ids = {path: {value for key, value in pairs if key == "id"} for path, pairs in pages.items()}
    links = {(path, value) for path, pairs in pages.items() for key, value in pairs if key in ("href", "src")}
    for path in (path for path in files if path.endswith(".css")):
        links |= {(path, link) for link in re.findall(r'url\("(.*?)"\)', files[path].decode())}
    assert len(links) > 100
    charted = {unquote(link).partition("#world=")[2].partition("&")[0] for _, link in links}
    broken = []
    for path, link in links:
        parts = urlsplit(link)
        target = posixpath.join(posixpath.dirname(path), unquote(parts.path)) if parts.path else path
        target = posixpath.normpath(target)
        is_state = (target == "index.html" or target.endswith("/place.html")) and parse_qs(parts.fragment)
        if target not in files or (parts.fragment and not is_state and parts.fragment not in ids[target]):
            broken.append((path, link))
    return broken, charted - {""}
