"""The referee over HTTP, with its lobby and its browser table. It needs the extra `server`."""
