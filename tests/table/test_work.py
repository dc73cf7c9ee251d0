"""Work in other threads, which may outlast the window that asked for it."""

import subprocess
import sys
from threading import Thread, current_thread, main_thread

from PySide6.QtCore import QEvent, QObject

from pot.table.work import Courier
from tests.table.sitter import until

RACE = """
import gc, sys, threading, time
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget
from pot.table.work import Courier

def call_for_ever():
    while True:
        courier.call(int)

app = QApplication()
gc.disable()
sys.setswitchinterval(1e-5)
courier = Courier(app)
threading.Thread(target=call_for_ever, daemon=True).start()
while time.process_time() < 1.5:
    window = QWidget()
    courier = Courier(window)
    time.sleep(5e-5)
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    app.processEvents()
"""

LAST_JOBS = """
import time
from PySide6.QtCore import QCoreApplication
from pot.table.work import Courier

def save():
    time.sleep(0.3)
    print("saved")

def steps():
    for _ in range(20):
        time.sleep(0.1)
        courier.call(int)
    print("every step")

courier = Courier(app := QCoreApplication())
courier.later(save, print)
courier.later(steps, print)
"""


def test_calls_arrive_in_order_in_the_windows_thread_until_the_window_is_gone(qapp):
    window, heard = QObject(), []
    courier = Courier(window)

    def send(*numbers):
        def each():
            for number in numbers:
                courier.call(lambda it: heard.append((it, current_thread())), number)

        thread = Thread(target=each)
        thread.start()
        thread.join()

    send(1, 2)
    until(lambda: len(heard) == 2)
    send(3)
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    send(4)
    until(lambda: True)
    assert heard == [(1, main_thread()), (2, main_thread())]


def test_a_window_may_close_and_the_program_end_while_another_thread_calls():
    ended = subprocess.run([sys.executable, "-c", RACE], capture_output=True, text=True, timeout=100)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_the_programs_end_waits_for_a_job_but_not_for_its_next_step():
    ended = subprocess.run([sys.executable, "-c", LAST_JOBS], capture_output=True, text=True, timeout=100)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "saved\n", "")
