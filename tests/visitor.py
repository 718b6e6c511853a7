"""A visitor that speaks Streamlit's protocol with no browser, so that a whole class fits on one machine."""

import json
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class Visitor:
    def __init__(self, url, query=""):
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        self.connection = connect(
            address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )
        self.query, self.buttons, self.run, self.errors, self.working = query, {}, None, [], False

    def __enter__(self):
        self.socket = self.connection.__enter__()
        return self

    def __exit__(self, *details):
        self.connection.__exit__(*details)

    def send(self, press=None):
        message = BackMsg()
        message.rerun_script.query_string = self.query
        if press:
            message.rerun_script.widget_states.widgets.add(id=self.buttons[press], trigger_value=True)
        self.socket.send(message.SerializeToString())

    def receive(self, until_working=False):
        """Read until the page is complete, or until it shows progress."""
        self.working = False
        while not (until_working and self.working):
            message = ForwardMsg.FromString(self.socket.recv(timeout=120))
            if message.WhichOneof("type") == "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                    return
                continue
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            self.working |= kind == "progress"
            if kind == "button":
                self.buttons[element.button.label] = element.button.id
            elif kind == "exception" or 'role="alert"' in element.html.body:
                self.errors.append(str(element))
            elif kind == "bidi_component" and "run" in (data := json.loads(element.bidi_component.json)):
                self.run = json.loads(data["run"])

    def open(self):
        """Load the page, pressing Train if it asks; returns the seconds taken."""
        start = time.perf_counter()
        self.send()
        self.receive()
        if self.run is None and "Train" in self.buttons:
            self.send("Train")
            self.receive()
        return time.perf_counter() - start

    def start_training(self):
        self.send()
        self.receive()
        self.send("Train")
        self.receive(until_working=True)


def arrive_together(url, queries):
    """Each query is opened by a visitor of its own, all at once; returns (visitor, seconds) for each."""
    from concurrent.futures import ThreadPoolExecutor

    def one(query):
        with Visitor(url, query) as visitor:
            return visitor, visitor.open()

    with ThreadPoolExecutor(len(queries)) as pool:
        return list(pool.map(one, queries))
