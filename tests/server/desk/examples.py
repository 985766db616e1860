"""An invented rumour as different people pass it on, and a ruling on it."""

from sqlalchemy import select

from server.database.connection import Base, db

RUMOUR = "The tap water in Lowmarket has been poisoned with arsenic from the old mine."
REWORDED = "Arsenic from the old mine has poisoned Lowmarket's tap water, do not drink it!"
SPANISH = "El agua del grifo de Lowmarket ha sido envenenada con arsénico de la antigua mina."
OTHER = "The government will abolish all cash payments above fifty euros from March."
MARKUP = "</script><img src=x onerror=document.title='run'> *not bold* <b>&amp;</b>"

RULING = {
    "claim": RUMOUR,
    "rating": "false",
    "why": "The water board's tests of this week found no arsenic.",
    "evidence": ["https://water.example/tests"],
}


def everything_stored(app):
    with app.app_context():
        return str([db.session.execute(select(table)).all() for table in Base.metadata.tables.values()])
