"""Chats as WhatsApp and Telegram export or copy them. Senders' names are never passed on."""
