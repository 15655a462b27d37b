"""The files that are read and written: chats, facts and exports."""
