"""Settings that keep every test away from the default outside addresses."""

_CLOSED = "127.0.0.1:9"

OFFLINE = {
    "FACTLIGHT_FACTCHECK_FEEDS": "",
    "FACTLIGHT_MODEL_CACHE": "off",
    "FACTLIGHT_NEWS_FEEDS": "",
    "FACTLIGHT_PLC_URL": f"http://{_CLOSED}",
    "FACTLIGHT_TELEGRAM_URL": f"http://{_CLOSED}",
    "FACTLIGHT_BACKLINKS_URL": "off",
    "FACTLIGHT_BLUESKY_PUBLIC_URL": f"http://{_CLOSED}",
    "FACTLIGHT_JETSTREAM_URL": f"ws://{_CLOSED}/xrpc",
}
