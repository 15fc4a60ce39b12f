"""The web server: who may ask, and what each address gives."""

import logging
import mimetypes
import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_type_hints

import msgspec
from flask import Flask, Response, abort, redirect, request
from waitress.server import create_server

from pipeline.bundled import folder_of
from pipeline.errors import InputError
from sectorsmith.editor.api import CALLS, Api
from sectorsmith.editor.atlas import LiveAtlas
from sectorsmith.editor.building import Builder
from sectorsmith.editor.files import Conflict, FieldError
from sectorsmith.editor.session import Session

_HOST = "127.0.0.1"
_LONGEST_REQUEST = 4 * 2**20
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Windows's registry may give these wrongly, and a browser then refuses to run them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


class Server:
    """Every address starts with a token. A cookie would not do, since other ports' servers get it too."""

    def __init__(self, file: Path, port: int) -> None:
        """Open the campaign and take the port. Raises InputError."""
        self._session, self._builder = Session(file), Builder(file)
        self._jobs = ThreadPoolExecutor(1)  # all work on the campaign, in the order that it was asked for
        self._token = secrets.token_urlsafe(24)
        self._own_files = _own_files()
        try:
            self._socket = socket.create_server((_HOST, port))
        except OSError:
            raise InputError(
                f"port {port} is busy or not allowed. Choose another with --port, or --port 0 for any."
            ) from None
        port = self._socket.getsockname()[1]
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (_HOST, "localhost")}
        self.address = f"http://{_HOST}:{port}/{self._token}/"

    def run(self) -> None:
        """Serve until Ctrl+C."""
        app = Flask(__name__, static_folder=None)
        app.before_request(self._guard)
        app.after_request(_with_headers)
        root = f"/{self._token}"
        app.add_url_rule(f"{root}/", "start", lambda: redirect("referee/index.html"))
        app.add_url_rule(f"{root}/editor/<path:path>", view_func=self._own_file)
        app.add_url_rule(f"{root}/<any(referee, player):edition>/<path:path>", view_func=self._atlas_file)
        app.add_url_rule(f"{root}/api/<name>", view_func=self._call, methods=["POST"])
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # waiting in line is how it works
        create_server(app, sockets=[self._socket], threads=8, max_request_body_size=_LONGEST_REQUEST).run()

    def _guard(self) -> Response | None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        is_own = origin == f"http://{host}" or (origin is None and request.method in ("GET", "HEAD"))
        token = request.path.lstrip("/").partition("/")[0]
        if host in self._hosts and is_own and secrets.compare_digest(token.encode(), self._token.encode()):
            return None
        return Response("Open the address that `sectorsmith serve` printed.\n", 403, mimetype="text/plain")

    def _own_file(self, path: str) -> Response:
        return _response(path, self._own_files.get(path))

    def _atlas_file(self, edition: str, path: str) -> Response:
        query = request.args.to_dict()

        def file_and_revision() -> tuple[bytes | None, int]:
            return LiveAtlas(self._session.charts, edition).file(path, query), self._session.revision

        data, revision = self._jobs.submit(file_and_revision).result()
        if data and path.endswith(".html"):
            script = "map" if path == "index.html" else "page"
            added = (
                f'<meta name="revision" content="{revision}">\n'
                f'<link rel="stylesheet" href="/{self._token}/editor/styles/editor.css">\n'
                f'<script type="module" src="/{self._token}/editor/scripts/{script}.js"></script>\n</head>'
            )
            data = data.replace(b"</head>", added.encode(), 1)
        return _response(path, data)

    def _call(self, name: str) -> Response:
        call = CALLS.get(name) or abort(404)
        kind = next(iter(get_type_hints(call).values()))
        api = Api(self._session, self._builder, request.headers.get("X-Tab", "")[:64])
        try:
            asked = msgspec.json.decode(request.get_data(), type=kind)
            answer, status = self._jobs.submit(call, api, asked).result(), 200
        except (InputError, msgspec.DecodeError) as error:
            path = error.path if isinstance(error, FieldError) else []
            answer = {"message": str(error), "path": path, "isConflict": isinstance(error, Conflict)}
            status = 422
        return Response(msgspec.json.encode(answer), status, mimetype="application/json")


def _own_files() -> dict[str, bytes]:
    folders = ("scripts", "scripts/tools", "styles")
    return {
        f"{folder}/{file.name}": file.read_bytes()
        for folder in folders
        for file in folder_of("sectorsmith.editor").joinpath(folder).iterdir()
        if file.is_file()
    }


def _response(path: str, data: bytes | None) -> Response:
    if data is None:
        return Response("The atlas has no such file.\n", 404, mimetype="text/plain")
    return Response(data, mimetype=_TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0])


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
