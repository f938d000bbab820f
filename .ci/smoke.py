"""Uses an installed wheel as a player would, to show that it holds every file that it needs."""

import json
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

COMPANION = str(Path(sys.executable).with_name("companion"))


def run(*arguments):
    return json.loads(subprocess.check_output([COMPANION, *arguments, "--json"]))


def fetch(path, body=None):
    data = body and json.dumps(body).encode()
    request = Request(f"http://127.0.0.1:{port}{path}", data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return response.read().decode(errors="replace")


assert run("ask", "who controls a land")["answers"][0]["rule"] == "frontier.control"
assert run("print", "kit", "--format", "frontier-tower", "-o", "kit.pdf")["pages"] > 3
assert Path("kit.pdf").read_bytes().startswith(b"%PDF")
Path("list.txt").write_text("1 Watchwolf\n1 Lightning Helix\n")
assert run("cube", "check", "list.txt")["cards"] == 2

with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
serve = [COMPANION, "--host", "127.0.0.1", "--port", str(port), "--no-browser"]
with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as server:
    try:
        for _ in range(300):
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        game = json.loads(fetch("/api/games", {"format": "frontier-tower", "players": ["A", "B"]}))
        for page in ("/", "/ask", "/rules", "/print", "/library", "/about", f"/g/{game['id']}"):
            files = re.findall(r'"(/static/[^"]+)"', fetch(page))
            assert files, page
            for file in files:
                fetch(file)
    finally:
        server.terminate()
print("The wheel works.")
