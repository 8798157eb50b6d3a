from contextlib import ExitStack
from threading import Thread

from tests.hosting import PATIENCE, eventually
from wildkin.server.turns import Turns


def queue_up(turns, order, name, head_start=lambda: 0):
    def work():
        with turns.take(head_start):
            order.append(name)

    thread, before = Thread(target=work), turns.waiting
    thread.start()
    eventually(lambda: turns.waiting > before)
    return thread


def test_turns_go_by_order_of_asking_but_for_a_head_start_gained_while_waiting():
    turns, order, head_starts = Turns(PATIENCE), [], dict.fromkeys("abcd", 0)
    with ExitStack() as stack, turns.take():
        for name in head_starts:
            stack.callback(queue_up(turns, order, name, lambda it=name: head_starts[it]).join)
        head_starts["c"] = PATIENCE
        assert not order
    assert order == list("cabd")


def test_a_long_turn_holds_up_no_one():
    turns = Turns(0.01)

    def work():
        with turns.take():
            pass

    with turns.take():
        (thread := Thread(target=work)).start()
        thread.join(PATIENCE)
        assert not thread.is_alive()
