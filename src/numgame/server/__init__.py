"""The referee over HTTP, and the matches that it keeps. Only `app` needs the extra `server`."""
