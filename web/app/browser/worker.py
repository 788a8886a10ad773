"""What a thinking worker offers to the page. `worker_client.py` is the other end."""

import base64
import pickle
import traceback
from typing import Any


def pack(value: object) -> str:
    """A value as text, which crosses between the page and a worker unchanged."""
    return base64.b64encode(pickle.dumps(value)).decode()


def unpack(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


def think(job: str) -> str:
    """Run a packed `(function, args)`. The answer is a packed `(result, exception)`."""
    try:
        function, args = unpack(job)
        return pack((function(*args), None))
    except Exception as error:
        return _pack_failure(error)


def _pack_failure(error: Exception) -> str:
    trace = "".join(traceback.format_exception(error))
    error.add_note(f"In the worker:\n{trace}")
    try:
        answer = pack((None, error))
        unpack(answer)
    except Exception:  # Not every exception can be rebuilt from its pickle.
        return pack((None, RuntimeError(trace)))
    return answer
