"""Work that a web page asks for. It is done on the page's own thread, and told on the game's."""

from collections.abc import Callable
from typing import TypeVar

from lamush.delivery import post
from lamush.services.state.unit_of_work import Work
from lamush.services.transaction import transact

T = TypeVar("T")


def perform(work: Work, deed: Callable[[Work], T]) -> tuple[T, list[str]]:
    """As `post.perform`. The replies to the actor are not sent, but returned for the page."""
    done, result, written = transact(work, deed)
    replies = [line for to, lines in done.messages if to == done.actor for line in lines]
    done.messages[:] = [message for message in done.messages if message[0] != done.actor]
    post.deliver_on_commit(done, written)
    return result, replies
