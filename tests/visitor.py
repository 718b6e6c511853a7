"""A visitor that speaks Streamlit's protocol with no browser, so that a whole class fits on one machine."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE_SECONDS = 120


class Visitor:
    """Opens the Climb page at a link's `query`, and notes what the server sends."""

    def __init__(self, url, query=""):
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        self.connection = connect(
            address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )
        self.query = query
        #: The id of each button that has been drawn, by its label.
        self.buttons = {}
        #: What the player was given to play.
        self.run = None
        self.errors = []
        self.saw_progress = False
        self.seconds_waited = None

    def __enter__(self):
        self.socket = self.connection.__enter__()
        return self

    def __exit__(self, *details):
        self.connection.__exit__(*details)

    def send(self, press=None):
        """Ask for the page, perhaps by pressing the button with this label."""
        message = BackMsg()
        message.rerun_script.query_string = self.query
        if press:
            message.rerun_script.widget_states.widgets.add(id=self.buttons[press], trigger_value=True)
        self.socket.send(message.SerializeToString())

    def receive(self, *, until_progress=False):
        """Read until the page is complete, or until it shows progress."""
        self.saw_progress = False
        while not (until_progress and self.saw_progress):
            message = ForwardMsg.FromString(self.socket.recv(timeout=PATIENCE_SECONDS))
            if message.WhichOneof("type") != "script_finished":
                self._note(message.delta.new_element)
            elif message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return

    def _note(self, element):
        kind = element.WhichOneof("type")
        if kind == "progress":
            self.saw_progress = True
        elif kind == "button":
            self.buttons[element.button.label] = element.button.id
        elif kind == "exception" or 'role="alert"' in element.html.body:
            self.errors.append(str(element))
        elif kind == "bidi_component":
            data = json.loads(element.bidi_component.json)
            if "run" in data:
                self.run = json.loads(data["run"])

    def open(self):
        """Load the page, pressing Train if it asks."""
        start = time.perf_counter()
        self.send()
        self.receive()
        if self.run is None and "Train" in self.buttons:
            self.send(press="Train")
            self.receive()
        self.seconds_waited = time.perf_counter() - start

    def start_training(self):
        """Load the page of a long run, press Train, and return while it trains."""
        self.send()
        self.receive()
        self.send(press="Train")
        self.receive(until_progress=True)


def arrive(url, query=""):
    """A visitor who has opened this query, and left."""
    with Visitor(url, query) as visitor:
        visitor.open()
    return visitor


def arrive_together(url, queries):
    """A visitor for each query. They all open theirs at once."""
    with ThreadPoolExecutor(len(queries)) as pool:
        return list(pool.map(lambda query: arrive(url, query), queries))
