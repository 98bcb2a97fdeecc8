"""A source's argument: a name, and then options, as in "INDEX,max_requests=1000"."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ontostore.errors import InputError


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    name: str
    plurals: bool = True


T = TypeVar("T", bound=Options)


def parsed(argument: str, kind: type[T]) -> T:
    given = {}
    for part in filter(None, map(str.strip, argument.split(","))):
        option, equals, value = part.partition("=")
        given[option if equals else "name"] = value if equals else part
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        known = ", ".join(option for option in kind.model_fields if option != "name")
        raise InputError(
            f"In --hits, {fault['loc'][0]}={fault['input']} is not allowed ({fault['msg'].lower()}); "
            f"the options are {known}."
        ) from error
