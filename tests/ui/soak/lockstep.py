"""Threads, clocks and chance for a game whose run depends on its seed alone.

The game's threads are real, but only one runs at a time: each gets a turn before every frame, until
it waits for something. Time passes only by frames, and a search is given nodes instead of seconds.
So a run is the same on a slow or busy machine, and a fault comes back with its seed.
"""

import gc
import os
import random
import sys
import threading
import time
from datetime import UTC, datetime
from functools import partial
from math import inf
from types import FunctionType, SimpleNamespace

from game.ai import worker
from game.ai.brain import Stop
from game.ai.search.budget import Budget
from game.files import journal as records
from game.ui.app import App

_START = datetime(2026, 1, 2, 12, tzinfo=UTC).timestamp()
_TICK = 0.02  # seconds that pass while all threads wait
_DEADLOCK = 100_000  # ticks
_NODES_A_TURN = 5000
_NODES_A_LOOK = 100  # what a brain in Python is charged for each look at its Stop


class Lockstep:
    def __init__(self, monkeypatch, seed):
        """It takes effect in those modules of the game that are imported by now."""
        self.seconds = 0.0
        self.days_skipped = 0
        self.nodes_a_job = inf  # then it is stopped
        self.threads = []
        self._chance = random.Random(seed)
        self._replace_threads_and_clocks(monkeypatch)
        self._replace_seconds_by_nodes(monkeypatch)
        monkeypatch.setattr(os, "urandom", self._chance.randbytes)
        monkeypatch.setattr(random, "_urandom", self._chance.randbytes)
        step = App.step

        def step_in_turn(app, events, dt):
            self._pass(dt)
            return step(app, events, dt)

        monkeypatch.setattr(App, "step", step_in_turn)

    def _replace_threads_and_clocks(self, monkeypatch):
        clocks = {
            time.monotonic: lambda: self.seconds,
            time.perf_counter: lambda: self.seconds,
            time.thread_time: lambda: 0.0,
            time.time: self.date,
            time.sleep: partial(self.wait, lambda: False),
        }
        threads = {"Thread": partial(_Thread, self), "Event": partial(_Event, self)}
        twins = {
            time: SimpleNamespace(**vars(time) | {it.__name__: clocks[it] for it in clocks}),
            threading: SimpleNamespace(**vars(threading) | threads),
        }
        for module in (it for name, it in sys.modules.items() if name.startswith("game.")):
            for real, twin in twins.items():
                if vars(module).get(real.__name__) is real:
                    monkeypatch.setattr(module, real.__name__, twin)

        def twin_of(default):
            return next((twin for real, twin in clocks.items() if real is default), default)

        for it in gc.get_objects():  # clocks that are default arguments
            if type(it) is FunctionType and str(it.__module__).startswith("game."):
                if it.__defaults__:
                    monkeypatch.setattr(it, "__defaults__", tuple(map(twin_of, it.__defaults__)))
                for name, default in list((it.__kwdefaults__ or {}).items()):
                    monkeypatch.setitem(it.__kwdefaults__, name, twin_of(default))
        today = SimpleNamespace(now=lambda: datetime.fromtimestamp(self.date(), UTC))
        monkeypatch.setattr(records, "datetime", SimpleNamespace(**vars(datetime) | vars(today)))
        if master := sys.modules.get("game.league.screens.master"):
            monkeypatch.setattr(master, "Random", lambda: random.Random(self._chance.random()))

    def _replace_seconds_by_nodes(self, monkeypatch):
        nodes_left = Budget.nodes_left.fget

        def count(budget, nodes):
            before, budget.counted = getattr(budget, "counted", 0), nodes
            if isinstance(budget.stop, _Allowance):
                budget.stop.spend(nodes - before)

        def allowed(budget):
            return min(nodes_left(budget), getattr(budget.stop, "nodes", inf))

        monkeypatch.setattr(worker, "Stop", partial(_Allowance, self))
        monkeypatch.setattr(Budget, "nodes", property(lambda it: it.counted, count), raising=False)
        monkeypatch.setattr(Budget, "nodes_left", property(allowed))
        monkeypatch.setattr(Budget, "seconds_left", 3600.0)
        monkeypatch.setattr(os, "sched_getaffinity", lambda _process: {0}, raising=False)

    def date(self):
        return _START + 86400 * self.days_skipped + self.seconds

    def wait(self, is_over, seconds=None):
        """On any thread. Returns whether it is over."""
        deadline = inf if seconds is None else self.seconds + seconds

        def can_go_on():
            return is_over() or self.seconds >= deadline

        if isinstance(thread := threading.current_thread(), _Thread):
            if not can_go_on():
                thread.pause(can_go_on)
            return is_over()
        for _tick in range(_DEADLOCK):
            if can_go_on():
                return is_over()
            self._pass(_TICK * (not any(it.can_go_on() for it in self.threads)))
        raise AssertionError("the window waits for ever")

    def _pass(self, seconds):
        self.seconds += seconds
        for thread in list(self.threads):
            if thread.can_go_on():
                thread.take_turn()


class _Thread(threading.Thread):
    def __init__(self, lockstep, **details):
        super().__init__(**details)
        self._lockstep, self._fault = lockstep, None
        self._turn, self._turn_over = threading.Lock(), threading.Lock()
        self._turn.acquire()
        self._turn_over.acquire()
        self.can_go_on = lambda: True

    def start(self):
        self._lockstep.threads.append(self)
        super().start()

    def run(self):
        self._turn.acquire()
        try:
            super().run()
        except BaseException as fault:
            self._fault = fault
        self._lockstep.threads.remove(self)
        self._turn_over.release()

    def take_turn(self):
        self._turn.release()
        self._turn_over.acquire()
        if not self.is_alive():
            super().join()
        if self._fault:
            raise self._fault

    def pause(self, can_go_on):
        self.can_go_on = can_go_on
        self._turn_over.release()
        self._turn.acquire()

    def is_alive(self):
        return self in self._lockstep.threads

    def join(self, timeout=None):
        self._lockstep.wait(lambda: not self.is_alive(), timeout)


class _Event(threading.Event):
    def __init__(self, lockstep):
        super().__init__()
        self._lockstep = lockstep

    def wait(self, timeout=None):
        return self._lockstep.wait(self.is_set, timeout)


class _Allowance(Stop):
    """It stops a job whose nodes are used up, and lets the window see it at work until then."""

    def __init__(self, lockstep):
        super().__init__()
        self.nodes, self._in_this_turn = lockstep.nodes_a_job, 0

    def spend(self, nodes):
        self.nodes = max(0, self.nodes - nodes)
        self._in_this_turn += nodes
        thread = threading.current_thread()
        if not self.nodes:
            self.set()
        elif self._in_this_turn >= _NODES_A_TURN and isinstance(thread, _Thread):
            self._in_this_turn = 0
            thread.pause(lambda: True)

    def is_set(self):
        self.spend(_NODES_A_LOOK)
        return super().is_set()
