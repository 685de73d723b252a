"""Just enough of a browser to load the server, at little cost to the cores that it shares."""

import asyncio
import gzip
import re

from scripts.support.server import Reply

PATIENCE_SECONDS = 30


class Browser:
    """Keeps its cookies and its connections, opening another when all are in use."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._cookies: dict[str, str] = {}
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def get(self, path: str, *, htmx: bool = False) -> Reply:
        return await self._ask("GET", path, "", htmx)

    async def post(self, path: str, form: str, *, htmx: bool = False) -> Reply:
        body = f"csrfmiddlewaretoken={self._cookies['war_csrftoken']}&{form}"
        return await self._ask("POST", path, body, htmx)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _ask(self, method: str, path: str, body: str, htmx: bool) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self._port}", f"Cookie: {cookies}"]
        lines += ["Accept-Encoding: gzip", f"Content-Length: {len(body)}"]
        lines += ["Content-Type: application/x-www-form-urlencoded"] * bool(body)
        lines += ["HX-Request: true"] * htmx
        async with asyncio.timeout(PATIENCE_SECONDS):
            head, content = await self._exchange("\r\n".join([*lines, "", body]).encode())
        self._cookies.update(re.findall(r"Set-Cookie: *(\w+)=([^;]*)", head))
        if "Content-Encoding: gzip" in head:
            content = gzip.decompress(content)
        status = int(head.split()[1])
        assert status < 400, f"{path} answered {status}"
        headers = dict(re.findall(r"\n([\w-]+): ([^\r]*)", head))
        return Reply(status, path, content.decode(), headers)

    async def _exchange(self, request: bytes) -> tuple[str, bytes]:
        while self._idle and self._idle[-1][0].at_eof():  # The server closes idle ones.
            self._idle.pop()[1].close()
        reader, writer = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection("127.0.0.1", self._port)
        )
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(sum(map(int, re.findall(r"t-Length: (\d+)", head))))
        if "Connection: close" in head:
            writer.close()
        else:
            self._idle.append((reader, writer))
        return head, content
