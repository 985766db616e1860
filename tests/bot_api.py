"""A loopback stand-in for Telegram's Bot API, after Client.cpp and Query.cpp of tdlib/telegram-bot-api.

An update is sent again until a later offset confirms it. A second long poll ends the first with a 409.
A pressed button's update holds the bot's message, and in that the message that it replied to.
"""

import json
import socket
from itertools import count
from threading import Condition, Thread
from time import time

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

from tests.live import wait_for

TOKEN = "4210:loopback-only_token"
BOT = {"id": 4210, "is_bot": True, "first_name": "Checks", "username": "checks_bot"}
MOST_TEXT, MOST_DOWNLOAD = 4096, 20 << 20


class Refusal(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class BotApi:
    def __init__(self):
        self.updates, self.messages, self.files = [], {}, {}
        self.blocked, self.webhook = set(), ""
        self.too_many_requests = 0  # that many further sends get a 429
        self.slowed = set()  # and so does every send to these chats
        self.hang_ups = 0  # that many further sends go through, and their connection is then cut
        self.refusals = 0  # how many 429s there have been
        self.sends = []  # the parameters of each message that went out
        self._update_ids, self._message_ids = count(7_000), count(1)
        self._changed, self._long_poll = Condition(), None
        self._server = make_server("127.0.0.1", 0, self._serve, threaded=True, request_handler=_Quiet)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self._changed:
            self._long_poll = None
            self._changed.notify_all()
        self._server.shutdown()

    # What people do.

    def send(self, chat_id, text=None, photo=None, document=None, chat_type="private", **more):
        message = self._message(chat_id, _user(chat_id), chat_type) | more
        if photo:
            sizes = ((b"a thumbnail", 90), (photo, 1280))
            message["photo"] = [self._file(data) | {"width": side, "height": side} for data, side in sizes]
        if document:
            message["document"] = self._file(document[1]) | {"file_name": document[0]}
        if text:
            message["caption" if photo or document else "text"] = text
        self.messages[message["message_id"]] = message
        self._publish(message=message)
        return message

    def press(self, message):
        [[button]] = message["reply_markup"]["inline_keyboard"]
        query = {
            "id": str(next(self._message_ids)),
            "from": _user(message["chat"]["id"]),
            "chat_instance": "1",
        }
        self._publish(
            callback_query=query | {"message": self._shown(message), "data": button["callback_data"]}
        )

    def delete(self, message):
        del self.messages[message["message_id"]]

    def replies(self, chat_id, at_least=0):
        def found():
            return [m for m in list(self.messages.values()) if (m["chat"]["id"], m["from"]) == (chat_id, BOT)]

        wait_for(lambda: len(found()) >= at_least)
        return found()

    def wait_until_confirmed(self):
        wait_for(lambda: not self.updates)

    # What the bot calls.

    def _getme(self, _):
        return BOT

    def _getwebhookinfo(self, _):
        return {
            "url": self.webhook,
            "has_custom_certificate": False,
            "pending_update_count": len(self.updates),
        }

    def _getupdates(self, given):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self.updates[:] = [u for u in self.updates if u["update_id"] >= int(given.get("offset", 0))]
        if not self.updates and (timeout := int(given.get("timeout", 0))):
            self._long_poll = own = object()
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.updates or self._long_poll is not own, timeout)
            if self._long_poll is not own:
                raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.updates[: int(given.get("limit", 100))]

    def _getfile(self, given):
        data = self.files[given["file_id"]]
        if len(data) > MOST_DOWNLOAD:
            raise Refusal(400, "Bad Request: file is too big")
        return {"file_id": given["file_id"], "file_unique_id": "u", "file_path": f"files/{given['file_id']}"}

    def _sendmessage(self, given):
        chat_id = self._admit(given)
        reply = json.loads(given.get("reply_parameters", "{}"))
        if (
            reply
            and reply["message_id"] not in self.messages
            and not reply.get("allow_sending_without_reply")
        ):
            raise Refusal(400, "Bad Request: message to be replied not found")
        message = self._message(chat_id, BOT) | {"text": given["text"], "replies_to": reply.get("message_id")}
        if "reply_markup" in given:
            message["reply_markup"] = json.loads(given["reply_markup"])
        self.messages[message["message_id"]] = message
        self.sends.append(given)
        return self._shown(message)

    def _editmessagetext(self, given):
        self._admit(given)
        message = self.messages[int(given["message_id"])]
        if message["text"] == given["text"] and "reply_markup" not in message:
            raise Refusal(400, "Bad Request: message is not modified")
        message.pop("reply_markup", None)
        message["text"] = given["text"]
        return self._shown(message)

    def _answercallbackquery(self, _):
        return True

    def _admit(self, given):
        if self.too_many_requests or int(given["chat_id"]) in self.slowed:
            self.too_many_requests = max(self.too_many_requests - 1, 0)
            self.refusals += 1
            raise Refusal(429, "Too Many Requests: retry after 1", retry_after=1)
        if int(given["chat_id"]) in self.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if len(given["text"].encode("utf-16-le")) > 2 * MOST_TEXT:
            raise Refusal(400, "Bad Request: message is too long")
        return int(given["chat_id"])

    def _serve(self, environ, start_response):
        request = Request(environ)
        if request.path.startswith(f"/file/bot{TOKEN}/files/"):
            return Response(self.files[request.path.rpartition("/")[2]])(environ, start_response)
        token, _, method = request.path.removeprefix("/bot").partition("/")
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            given = request.values.to_dict()
            with self._changed:
                body, status = (
                    json.dumps({"ok": True, "result": getattr(self, f"_{method.lower()}")(given)}),
                    200,
                )
        except Refusal as refusal:
            body, status = json.dumps(refusal.body), refusal.body["error_code"]
        if method == "sendMessage" and status == 200 and self.hang_ups:
            self.hang_ups -= 1
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        return Response(body, status, mimetype="application/json")(environ, start_response)

    def _message(self, chat_id, sender, chat_type="private"):
        chat = {"id": chat_id, "type": chat_type}
        return {"message_id": next(self._message_ids), "from": sender, "chat": chat, "date": int(time())}

    def _shown(self, message):
        shown = dict(message)
        original = self.messages.get(shown.pop("replies_to", None))
        return shown | ({"reply_to_message": original} if original else {})

    def _file(self, data):
        file_id = f"file{len(self.files)}"
        self.files[file_id] = data
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(data)}

    def _publish(self, **content):
        with self._changed:
            self.updates.append({"update_id": next(self._update_ids), **content})
            self._changed.notify_all()


def _user(user_id):
    return {"id": user_id, "is_bot": False, "first_name": "Wilhelmina", "username": f"reader{user_id}"}
