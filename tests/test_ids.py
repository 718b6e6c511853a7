"""A test's id must be the same in every process and at every time: see `tests/conftest.py`."""

import os
import re
import time

import pytest

#: What `ids=str` would make of bytes, or of an object with no `repr` of its own.
BYTES_OR_ADDRESS = re.compile(r"""\bb['"]| at 0x""")
LONGEST_ID = 1000


@pytest.mark.parametrize("value", [os.urandom(8), time.ctime(), time.time(), os.getpid(), "long" * 10_000])
def test_a_value_that_may_vary_is_not_in_the_id(request, value):
    assert re.fullmatch(r"value\d", request.node.callspec.id)


def test_no_id_that_a_test_chose_holds_bytes_or_an_address_or_is_long(request):
    ids = [item.nodeid for item in request.session.items]
    assert [id[:200] for id in ids if BYTES_OR_ADDRESS.search(id) or len(id) > LONGEST_ID] == []
