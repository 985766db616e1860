"""The tip-line: a Telegram bot that checks what is forwarded to it, and takes questions to the desk."""
