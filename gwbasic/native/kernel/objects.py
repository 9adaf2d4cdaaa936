"""What is asked of objects through CPython's own functions, and exceptions."""

from gwbasic.native.cpython import CLASS, WORD
from gwbasic.native.kernel.primitives import (
    address,
    any_bytes,
    append,
    below,
    call_function,
    call_method,
    drop,
    error_occurred,
    fallible,
    fetch_error,
    find_key,
    get_attribute,
    get_item,
    has_item,
    is_instance,
    is_true,
    likely,
    local_words,
    new_list,
    new_tuple,
    normalise_error,
    peek,
    rarely,
    rich_compare,
    set_attribute,
    set_error,
    set_item,
    size_of,
)
from gwbasic.native.kernel.references import hold

_EQUAL = 2


@fallible
def result(item: int) -> int:
    """A new reference from CPython, which gives 0 once it has raised."""
    if not likely(item != 0):
        raise
    return hold(item)


@fallible
def status(code: int) -> int:
    if not likely(code >= 0):
        raise
    return code


@fallible
def index_in(index: int, length: int) -> int:
    index += length if index < 0 else 0
    if not likely(below(index, length)):
        raise IndexError
    return index


@fallible
def as_class(item: int, wanted: int) -> int:
    """For an object whose type no annotation vouches for."""
    if likely(peek(item + CLASS) == wanted) or status(is_instance(item, wanted)):
        return item
    if wanted == address(bytes):
        return result(any_bytes(item))
    raise TypeError("compiled code was given an object of the wrong class")


@fallible
def require_object(item: int) -> None:
    if not likely(item != address(None)):
        raise TypeError("compiled code was given None")


@fallible
def instance_of(item: int, wanted: int) -> bool:
    return peek(item + CLASS) == wanted or status(is_instance(item, wanted)) > 0


@fallible
def truth(item: int) -> bool:
    return status(is_true(item)) > 0


@fallible
def length(item: int) -> int:
    return status(size_of(item))


@fallible
def equal(a: int, b: int) -> bool:
    return status(rich_compare(a, b, _EQUAL)) > 0


@fallible
def contains(container: int, item: int) -> bool:
    return status(has_item(container, item)) > 0


@fallible
def attribute(item: int, name: int) -> int:
    return result(get_attribute(item, name))


@fallible
def store_attribute(item: int, name: int, value: int) -> None:
    status(set_attribute(item, name, value))


@fallible
def entry(container: int, key: int) -> int:
    return result(get_item(container, key))


@fallible
def store_entry(container: int, key: int, value: int) -> None:
    status(set_item(container, key, value))


@fallible
def entry_or_none(table: int, key: int) -> int:
    found = find_key(table, key)
    if not found and error_occurred():
        raise
    return found or address(None)


@fallible
def add_item(items: int, item: int) -> None:
    status(append(items, item))


def empty_tuple(count: int) -> int:
    return hold(new_tuple(count))


def empty_list() -> int:
    return hold(new_list(0))


@fallible
def call(callee: int, arguments: int, count: int, is_method: bool) -> int:
    """For what cannot look at the machine. A method is given by its name."""
    if is_method:
        return result(call_method(callee, arguments, count, 0))
    return result(call_function(callee, arguments, count, 0))


@rarely
def throw(error: int) -> None:
    set_error(peek(error + CLASS), error)


@rarely
def throw_new(make: int, arguments: int, count: int) -> None:
    if error := call_function(make, arguments, count, 0):
        throw(hold(error))


@rarely
def catch() -> int:
    """Take the exception that is being raised."""
    parts = local_words(3)
    fetch_error(parts, parts + WORD, parts + 2 * WORD)
    normalise_error(parts, parts + WORD, parts + 2 * WORD)
    drop(peek(parts))
    drop(peek(parts + 2 * WORD))
    return hold(peek(parts + WORD))
