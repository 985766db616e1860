"""One way in: the API call, the command and the Python API."""

import csv
import io
import json
import threading
import time

import pytest

import factlight
from ml.inputs.readers import picture
from server.jobs import in_memory
from server.web.api import parts
from tests.media import card, pdf, saved, zipped

CLAIM = "The council will close every library in the county by spring"
AT = "03/04/2025, 10:00 - Pat: "
CHAT = f"{AT}Good morning\n{AT}IMG-1.jpg (file attached)\n{AT}Lemon juice cures measles\n{AT}ok\n"


@pytest.fixture
def send(client):
    def post(*files, text=None, query="check=true"):
        form = {"file": [(io.BytesIO(content), name) for name, content in files], "text": text or ""}
        job = client.post(f"/api/v1/parts?{query}", data=form).json
        while job["state"] == "running":
            time.sleep(0.05)
            job = client.get(f"/api/v1/jobs/{job['id']}").json
        return job["result"]

    return post


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


def test_every_part_gets_a_result_or_a_reason_and_nothing_is_kept(send, client, scratch, tmp_path):
    export = zipped({"chat.txt": CHAT, "IMG-1.jpg": saved(card(CLAIM), "JPEG")})
    files = [
        ("chat.zip", export),
        ("../письмо.pdf", pdf(CLAIM)),
        ("a.png", b"?"),
        ("a.docx", b"?"),
        ("a.csv", b""),
    ]
    reading = send(*files, text="Wasps can count to nine", query="check=true&thumbnails=true")
    pasted, seen, said, letter, *unread = reading["results"]
    assert [r["origin"] for r in (pasted, seen, said, letter)] == [None, "picture", "chat", "pdf"]
    assert seen["text"] == letter["text"] == CLAIM and "Read 1 of 1 page." in letter["notes"]
    assert letter["id"].endswith("письмо.pdf") and reading["parts"][1]["thumbnail"]
    assert [part["language"] for part in reading["parts"][:4]] == ["en"] * 4
    assert all(r["verdict"] == "not_checked" and r["id"] in r["reason"] for r in unread)
    assert (
        reading["tally"]["summary"]
        == "7 parts, of which 3 could not be read. Left out 2 greetings or short replies."
    )

    corrected = reading["parts"][1]["article"] | {"text": "The council will open a library"}
    again = client.post("/api/v1/check", json=corrected).json
    assert (again["text"], again["origin"], again["part"]) == (corrected["text"], "picture", seen["part"])

    assert not list(scratch.iterdir())
    assert not any(b"every library" in p.read_bytes() for p in (tmp_path / "home").rglob("*") if p.is_file())


def test_a_slow_file_is_a_job_that_can_be_followed_and_cancelled(client, scratch, monkeypatch):
    started = threading.Event()

    def endless(_process, _decoder, _option, file, context):
        while not time.sleep(0.01):
            context.progress(0.5, f"Reading {file.name}")
            started.set()

    monkeypatch.setattr(picture, "decoded_part", endless)
    monkeypatch.setattr(parts, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(in_memory, "MAX_RUNNING", 1)
    reply = client.post("/api/v1/parts", data={"file": (io.BytesIO(b"?"), "a.png")})
    assert reply.status_code == 202 and started.wait(30)
    job = f"/api/v1/jobs/{reply.json['id']}"
    assert (client.get(job).json["progress"], client.get(job).json["message"]) == (0.5, "Reading a.png")
    assert client.post("/api/v1/parts", data={"text": CLAIM}).status_code == 503
    client.post(f"{job}/cancel")
    assert in_memory.find(reply.json["id"]).wait(30).state == "cancelled"
    assert not list(scratch.iterdir())


def test_a_request_with_nothing_or_too_much_is_refused(client, monkeypatch):
    assert client.post("/api/v1/parts", data={"text": " ", "file": (io.BytesIO(), "")}).status_code == 422
    monkeypatch.setattr(parts, "MAX_UPLOAD_BYTES", 1_000_000)
    reply = client.post("/api/v1/parts", data={"file": (io.BytesIO(bytes(1_000_001)), "a.mp4")})
    assert reply.status_code == 413 and "1 MB" in reply.json["error"]["message"]


def test_the_command_shows_the_words_and_counts_in_each_format(cli, tmp_path):
    spanish = "El gobierno cerrará todas las bibliotecas en primavera"
    files = {"a.pdf": pdf(CLAIM), "b.txt": f"{AT}hola\n{AT}{spanish}\n".encode(), "c.pages": b"?"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    printed = {
        s: cli("check", *(tmp_path / name for name in files), "--format", s)
        for s in ("table", "csv", "jsonl")
    }
    for run in printed.values():
        assert "3 parts, of which 1 could not be read. Left out 1 greeting" in run.stderr
    for shown in (
        f"Words: {CLAIM}",
        "Note: Read 1 of 1 page.",
        "Language: Spanish",
        "neutral",
        "c.pages is not",
    ):
        assert shown in printed["table"].stdout
    letter, message, _ = csv.DictReader(io.StringIO(printed["csv"].stdout))
    assert (letter["words_read"], letter["origin"], message["language"]) == (CLAIM, "pdf", "es")
    assert letter["notes"].startswith("Read 1 of 1 page.") and letter["tone"] and "coverage" in letter
    results = [json.loads(line) for line in printed["jsonl"].stdout.splitlines()]
    assert [result["text"] for result in results] == [CLAIM, spanish, None]


def test_python_reads_parts_that_can_be_corrected_and_checked(app):
    reading = factlight.read(CHAT)
    absent, said = reading.parts
    assert (reading.tally.unread, reading.tally.greetings) == (1, 2)
    said.article["text"] = CLAIM
    assert [(r.error, r.text) for r in factlight.check(reading.parts)] == [
        (absent.error, None),
        (None, CLAIM),
    ]


def test_an_uploaded_workbook_is_limited_by_its_unpacked_size(send):
    swollen = zipped({"xl/sharedStrings.xml": bytes(33_000_000)})
    large, sound = send(("a.xlsx", swollen), ("b.txt", CLAIM.encode()), query="")["parts"]
    assert "more than 32 MB" in large["error"] and sound["article"]["text"] == CLAIM
