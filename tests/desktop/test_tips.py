"""Whatever was forwarded, in the real window: a chat with its media, and a folder of tips."""

import io
import zipfile

from PIL import Image, ImageDraw, ImageFont
from PySide6.QtWidgets import QLabel

from desktop.dialogs.correction import CorrectionDialog
from tests.desktop.driver import words

CLAIM = "The ferry to Orrin Island has been sold"


def picture(text):
    image, file = Image.new("RGB", (900, 200), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((30, 70), text, "black", ImageFont.load_default(40))
    image.save(file, "JPEG")
    return file.getvalue()


def test_a_whatsapp_zip_of_500_messages_with_media(ui, tmp_path):
    media = {"IMG-20270104-WA0001.jpg": picture(CLAIM), "IMG-20270104-WA0002.jpg": picture("")}
    media["IMG-20270104-WA0003.jpg"] = picture(CLAIM)[:200]
    said = [f"The council is closing {number} schools in the north next month" for number in range(2, 199)]
    said += ["Good morning"] * 300 + [f"{name} (file attached)" for name in media]
    lines = (f"04/01/2027, {9 + n // 60:02}:{n % 60:02} - Ana: {text}\n" for n, text in enumerate(said))
    with zipfile.ZipFile(path := tmp_path / "WhatsApp Chat with Street.zip", "w") as archive:
        archive.writestr("WhatsApp Chat with Street.txt", "".join(lines))
        for name, content in media.items():
            archive.writestr(name, content)

    batch = ui.check(path)
    assert (len(said), len(batch.rows), batch.waiting) == (500, 200, 0)
    assert [row.origin for row in batch.rows] == ["chat"] * 197 + ["picture"] * 3
    assert batch.entry(197).text == CLAIM
    assert "2 could not be read" in ui.page.run_bar.state.text()
    assert "300 greetings" in ui.page.run_bar.remarks.text()
    ui.page.table.go_to_number(197)
    ui.settle()
    assert ui.page.detail.findChild(QLabel, "thumbnail").pixmap().width() > 50
    summary, unread = (
        ui.export(tmp_path / "report.html").read_text(encoding="utf-8").split("<h2>What could not")
    )
    assert "2 rows could not be read" in summary and "300 greetings" in summary
    assert all(name in unread.partition("<h2>")[0] for name in list(media)[1:])


def test_no_file_of_a_folder_goes_unmentioned_and_words_can_be_corrected(ui, server, tmp_path):
    true_words = "The lighthouse at Skerry Point was painted green overnight"
    assert server.call("POST", "labels", json={"text": true_words, "label": "fake"}).ok
    (folder := tmp_path / "tips").mkdir()
    (folder / "a.jpg").write_bytes(picture("The lighthouse at Skerry Point"))
    (folder / "b.xyz").write_bytes(b"\x00\x01")
    batch = ui.check(folder)
    assert [row.status for row in batch.rows] == ["not_checked", "failed"] and "b.xyz" in batch.rows[1].reason

    for number in (0, 1):
        ui.page.table.go_to_number(number)
        ui.settle()
        ui.follow(ui.page.detail, "words…")
        dialog = ui.dialog(CorrectionDialog)
        assert dialog.words.toPlainText() == ("The lighthouse at Skerry Point", "")[number]
        dialog.words.setPlainText(true_words)
        ui.click(dialog.go)
        ui.finish()
        entry = batch.entry(number)
        assert (entry.text, entry.row.title, entry.row.tone) == (true_words, true_words, "bad")
        assert "corrected by hand" in words(ui.page.detail)
    assert batch.thumbnail(0)
