"""The fixed sets of values that inputs, results and the database share."""

from typing import Literal

Verdict = Literal["likely_false", "unclear", "no_warning", "satire", "not_checked"]
Badge = Literal["strongly_credible", "credible", "not_credible", "unknown"]
Label = Literal["fake", "real", "satire"]
Kind = Literal["post", "repost", "like", "reply"]
Platform = Literal["x", "bluesky", "mastodon"]
Tone = Literal["bad", "caution", "neutral", "good", "satire"]
Origin = Literal["text", "chat", "picture", "pdf", "recording", "video_link"]
Stake = Literal["health", "voting", "money", "safety"]
Ground = Literal["ruling", "coverage", "sharers", "site", "wording"]
Grade = Literal["low", "mixed", "high", "satire", "platform"]
Ruling = Literal["false", "mixed", "true", "satire"]
