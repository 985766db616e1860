"""Reading what people hand over: tables, messages, chats and links."""
