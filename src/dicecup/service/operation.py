"""How an operation is declared and carried out.

A handler's annotations are its contract. It takes the call and, if it has them, a `body` and a `query` of message
types, which are checked before it runs. It returns a message, text, or a `Reply` of its own. Those types and its
docstring make the OpenAPI document.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from dicecup.errors import DicecupError
from dicecup.service.call import ApiCall, Reply, Request
from dicecup.service.messages import parse
from dicecup.service.refusals import Refusal, refusal
from dicecup.service.service import Service
from dicecup.service.wrong_values import wrong_value

TEXT, ANY_FILE = "text/plain", "application/octet-stream"
PATH_PART = re.compile(r"\{(\w+)(?::([^/]*))?\}")

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
Admit = Callable[[ApiCall], Awaitable[ApiCall]]


class Signature(NamedTuple):
    """`body` and `answer` are each a message type, a media type, or None."""

    method: str
    path: str
    description: str
    body: Any = None
    query: Any = None
    answer: Any = None
    largest_body: int | None = None  # in bytes, where a transport's usual limit is too low


class Operation:
    def __init__(self, signature: Signature, handler: Callable[..., Awaitable[Any]], admit: Admit | None) -> None:
        self.signature = signature
        self.pattern = re.compile(PATH_PART.sub(_group, signature.path.replace(".", r"\.")))
        self._handler = handler
        self._admit = admit

    async def perform(self, service: Service, request: Request) -> Reply:
        """A refusal is a reply too."""
        try:
            call = ApiCall(service, request)
            if self._admit:
                call = await self._admit(call)
            answer = await self._handler(call, **await self._arguments(request))
        except DicecupError as error:
            return refused(error, request.language)
        if isinstance(answer, str):
            return Reply(answer.encode(), f"{TEXT}; charset=utf-8")
        return answer if isinstance(answer, Reply) else Reply(msgspec.json.encode(answer))

    async def _arguments(self, request: Request) -> dict[str, Any]:
        body, query, arguments = self.signature.body, self.signature.query, {}
        if query:
            try:
                arguments["query"] = msgspec.convert(dict(request.query), query, strict=False)
            except (msgspec.ValidationError, UnicodeError) as error:
                raise wrong_value(error, dict(request.query), "club-query") from None
        if body:
            data = await request.read_body()
            arguments["body"] = data if body == ANY_FILE else parse(data, body)
        return arguments


class Operations:
    """Those of one module."""

    def __init__(self) -> None:
        self._all: list[Operation] = []

    def __iter__(self) -> Iterator[Operation]:
        return iter(self._all)

    def add(
        self, method: str, path: str, admit: Admit | None = None, answer: Any = None, largest_body: int | None = None
    ) -> Callable[[Handler], Handler]:
        """`admit` lets a call in before its body is read. `answer` is what a handler's own `Reply` holds."""

        def register(handler: Handler) -> Handler:
            types = {name: _MEDIA_TYPES.get(kind, kind) for name, kind in get_type_hints(handler).items()}
            description = inspect.getdoc(handler) or ""
            signature = Signature(
                method,
                path,
                description,
                types.get("body"),
                types.get("query"),
                answer or types["return"],
                largest_body,
            )
            self._all.append(Operation(signature, handler, admit))
            return handler

        return register


_MEDIA_TYPES = {str: TEXT, bytes: ANY_FILE, Reply: ANY_FILE}


def refused(error: DicecupError, language: str) -> Reply:
    status, problem = refusal(error, language)
    return Reply(msgspec.json.encode(Refusal(problem)), status=status, retry_after=error.facts.get("seconds"))


def _group(part: re.Match[str]) -> str:
    return f"(?P<{part[1]}>{part[2] or '[^/]+'})"
