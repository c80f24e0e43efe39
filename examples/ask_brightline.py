"""Starts the Brightline server and asks it Ana's question through the generated client."""

import asyncio
import json
import os
import secrets
import socket
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent / "generated" / "brightline"
# In a project of your own: pip install generated/brightline/clients/python
sys.path.insert(0, str(PROJECT / "clients" / "python"))

from brightline_client import BrightlineClient

PORT = 8717


def is_listening() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


async def main() -> None:
    if is_listening():
        raise SystemExit(
            f"Port {PORT} is in use. Stop what listens there and try again."
        )
    key = secrets.token_urlsafe(32)
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "brightline_mcp", "--http"),
        cwd=PROJECT,
        env=os.environ | {"BRIGHTLINE_KEY": key},
    )
    try:
        while not is_listening():
            if server.returncode is not None:
                raise SystemExit("The server did not start.")
            await asyncio.sleep(0.05)
        async with BrightlineClient(f"http://127.0.0.1:{PORT}/mcp", token=key) as ap:
            answer = await ap.get_purchase_order(invoice_number="INV-8303")
    finally:
        if server.returncode is None:
            server.terminate()
        await server.wait()
    print("\nIs INV-8303 over its purchase order?")
    print(json.dumps(answer, indent=2))


if __name__ == "__main__":
    asyncio.run(main())
