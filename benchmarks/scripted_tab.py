"""A browser tab with no browser: it asks and polls as Streamlit's client does, and draws nothing.

A class's browsers run on the students' machines. Thirty real ones would take the server's cores.
"""

import asyncio
from typing import Any

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol


class Tab:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query = url, query
        self.errors = self.polls = 0
        self.finished = asyncio.Event()  # the page is drawn, and waits for no job
        self._page = self._page_hash = self._session = self._uploader = ""
        self._timers: dict[str, asyncio.Task[None]] = {}  # by fragment
        self._upload_urls: asyncio.Queue[Any] = asyncio.Queue()

    async def connect(self, tasks: asyncio.TaskGroup) -> None:
        address = f"{self.url.replace('http', 'ws')}/_stcore/stream"
        self._socket = await connect(
            address, subprotocols=[Subprotocol("streamlit")], max_size=None, ping_interval=None
        )
        tasks.create_task(self._listen())

    async def close(self) -> None:
        self._stop_polling()
        await self._socket.close()

    async def open(self, page: str, *widgets: WidgetState) -> None:
        self._page = page
        self.finished.clear()
        await self._ask(widget_states={"widgets": widgets})
        await self.finished.wait()

    async def upload(self, data: bytes) -> None:
        """On Home."""
        request = {"request_id": "1", "file_names": ["mine.txt"], "session_id": self._session}
        await self._send(file_urls_request=request)
        urls, files = await self._upload_urls.get(), {"file": ("mine.txt", data)}
        sent = await asyncio.to_thread(requests.put, self.url + urls.upload_url, files=files)
        sent.raise_for_status()
        chooser = WidgetState(id=self._uploader)
        chooser.file_uploader_state_value.uploaded_file_info.add(
            name="mine.txt", size=len(data), file_id=urls.file_id, file_urls=urls
        )
        await self.open("", chooser)

    async def _send(self, **fields: Any) -> None:
        await self._socket.send(BackMsg(**fields).SerializeToString())

    async def _ask(self, **fields: Any) -> None:
        await self._send(
            rerun_script={"query_string": self.query, "page_name": self._page} | fields
        )

    async def _poll(self, fragment: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            self.polls += 1
            await self._ask(
                fragment_id=fragment, is_auto_rerun=True, page_script_hash=self._page_hash
            )

    def _stop_polling(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()

    async def _listen(self) -> None:

        async for data in self._socket:
            assert isinstance(data, bytes)
            self._take(ForwardMsg.FromString(data))

    def _take(self, message: ForwardMsg) -> None:
        element, timer = message.delta.new_element, message.auto_rerun
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
            case "navigation":  # a run of the whole page begins
                self._page_hash = message.navigation.page_script_hash
                self._stop_polling()
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun" if timer.fragment_id not in self._timers:
                polling = self._poll(timer.fragment_id, timer.interval)
                self._timers[timer.fragment_id] = asyncio.create_task(polling)
            case "file_urls_response":
                self._upload_urls.put_nowait(message.file_urls_response.file_urls[0])
            case "delta":
                self._uploader = element.file_uploader.id or self._uploader
                self.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
            case "script_finished" if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                if not self._timers:
                    self.finished.set()
