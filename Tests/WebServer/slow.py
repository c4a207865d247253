"""Serves ./www on port 8080 of the loopback interface at 1 MB/s, one request at a time."""

import http.server
import os
import time
from typing import BinaryIO


class Handler(http.server.SimpleHTTPRequestHandler):
    def copyfile(self, source: BinaryIO, outputfile: BinaryIO) -> None:
        while piece := source.read(50_000):
            outputfile.write(piece)
            time.sleep(len(piece) / 1e6)


class Server(http.server.HTTPServer):
    request_queue_size = 64


os.chdir("www")
Server(("127.0.0.1", 8080), Handler).serve_forever()
