"""Parses and validates operation documents, with an LRU cache keyed by their text."""

from functools import lru_cache

from graphql import DocumentNode, GraphQLError, GraphQLSchema, parse, validate

from waypost.schema.execution.query_limits import QueryLimits, check_size
from waypost.settings import Settings

MAX_TOKENS = 20_000
MAX_CACHED_DOCUMENTS = 500
# A longer document usually has inlined data, so it is unlikely to be sent again.
MAX_CACHED_LENGTH = 8000


def get_validated_document(schema: GraphQLSchema, text: str, settings: Settings) -> DocumentNode:
    parse_document = (
        _parse_and_validate_cached if len(text) <= MAX_CACHED_LENGTH else _parse_and_validate
    )
    return parse_document(schema, text, QueryLimits.from_settings(settings))


class InvalidDocumentError(Exception):
    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


def _parse_and_validate(schema: GraphQLSchema, text: str, limits: QueryLimits) -> DocumentNode:
    try:
        document = parse(text, max_tokens=MAX_TOKENS)
        check_size(schema, document, limits)
        errors = validate(schema, document, max_errors=20)
    except GraphQLError as error:
        errors = [error]
    except RecursionError:
        errors = [GraphQLError("The operation nests too deeply (WAYPOST_MAX_QUERY_DEPTH).")]
    if errors:
        raise InvalidDocumentError(errors)
    return document


_parse_and_validate_cached = lru_cache(MAX_CACHED_DOCUMENTS)(_parse_and_validate)
