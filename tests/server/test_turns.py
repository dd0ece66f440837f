import threading

from spadesleague.server import by_turns


def test_a_slow_request_does_not_hold_up_the_next():
    begun, finish = threading.Event(), threading.Event()

    def application(environ, start_response):
        if environ:
            begun.set()
            finish.wait(60)
        return [b"done"]

    served = by_turns(application)
    slow = threading.Thread(target=served, args=[{"slow": True}, None])
    slow.start()
    begun.wait(60)
    assert served({}, None) == [b"done"]
    assert slow.is_alive()
    finish.set()
    slow.join()
