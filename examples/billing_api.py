"""A small billing API for specs/billing.yaml to call. It keeps its data in memory.

export BILLING_TOKEN=any-secret
python examples/billing_api.py [PORT]
"""

import hmac
import json
import os
import re
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PORT = 8720
CHARGES = [
    ("ch_1007", "ana@example.com", 4900, "Team plan, March", "2026-03-01T09:00:41Z"),
    ("ch_1006", "ana@example.com", 4900, "Team plan, March", "2026-03-01T09:00:04Z"),
    ("ch_1005", "ben@example.com", 1500, "Solo plan, March", "2026-03-01T08:12:30Z"),
    ("ch_1004", "ana@example.com", 1200, "Extra seat", "2026-02-14T16:45:10Z"),
    ("ch_1003", "ana@example.com", 4900, "Team plan, February", "2026-02-01T09:00:02Z"),
    ("ch_1002", "ben@example.com", 1500, "Solo plan, February", "2026-02-01T08:12:28Z"),
]


class Ledger:
    def __init__(self):
        self.charges = {
            charge_id: {
                "id": charge_id,
                "customer_email": email,
                "amount_cents": cents,
                "refunded_cents": 0,
                "description": description,
                "status": "paid",
                "created_at": created_at,
                # As in real APIs, much of a reply is of no use to a model.
                "card": {"brand": "visa", "last4": "4242", "fingerprint": "f9Xk2"},
                "processor": {"region": "us-east", "risk_score": 12, "attempts": 1},
            }
            for charge_id, email, cents, description, created_at in CHARGES
        }
        self.refunds = {}

    def list_charges(self, customer, status=None, limit="20"):
        found = [
            charge
            for charge in self.charges.values()
            if charge["customer_email"] == customer.lower()
            and status in (None, charge["status"])
        ]
        return 200, {"data": found[: int(limit)], "has_more": len(found) > int(limit)}

    def duplicates(self, customer):
        alike = defaultdict(list)
        for charge in reversed(self.list_charges(customer, "paid", "1000")[1]["data"]):
            day = charge["created_at"][:10]
            alike[charge["amount_cents"], charge["description"], day].append(charge)
        pairs = [
            {"original": first, "duplicate": repeat}
            for first, *repeats in alike.values()
            for repeat in repeats
        ]
        return 200, {"data": pairs}

    def refund(self, charge_id, key, reason, amount=None):
        if key in self.refunds:
            return 201, self.refunds[key]
        if (charge := self.charges.get(charge_id)) is None:
            return 404, {"error": "no such charge"}
        left = charge["amount_cents"] - charge["refunded_cents"]
        if not left:
            return 409, {"error": "already refunded"}
        if amount is not None and not 0 < amount <= left:
            return 422, {"error": "amount out of range"}
        charge["refunded_cents"] += amount or left
        if charge["refunded_cents"] == charge["amount_cents"]:
            charge["status"] = "refunded"
        self.refunds[key] = {
            "id": f"re_{2001 + len(self.refunds)}",
            "amount_cents": amount or left,
            "reason": reason,
            "charge": dict(charge),
        }
        return 201, self.refunds[key]


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        sent = self.headers.get("Authorization", "").encode()
        if not hmac.compare_digest(sent, f"Bearer {self.server.token}".encode()):
            return 401, {"error": "wrong token"}
        url, ledger = urlsplit(self.path), self.server.ledger
        route, query = f"{self.command} {url.path}", dict(parse_qsl(url.query))
        if route == "GET /v1/charges":
            return ledger.list_charges(**query)
        if route == "GET /v1/charges/duplicates":
            return ledger.duplicates(**query)
        if match := re.fullmatch(r"POST /v1/charges/([^/]+)/refunds", route):
            if not (key := self.headers.get("Idempotency-Key")):
                return 400, {"error": "Idempotency-Key is missing"}
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            return ledger.refund(match[1], key, **body)
        return 404, {"error": "no such route"}

    def do_GET(self):
        try:
            with self.server.lock:
                status, data = self.answer()
                body = json.dumps(data).encode()
        except (TypeError, ValueError):
            status, body = 400, b'{"error": "bad parameters"}'
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET


class BillingApi(ThreadingHTTPServer):
    def __init__(self, port, token):
        super().__init__(("127.0.0.1", port), Handler)
        self.token, self.ledger, self.lock = token, Ledger(), threading.Lock()


if __name__ == "__main__":
    token = os.environ.get("BILLING_TOKEN") or sys.exit("Set BILLING_TOKEN.")
    with BillingApi(int(sys.argv[1]) if sys.argv[1:] else PORT, token) as api:
        print(f"Serving http://127.0.0.1:{api.server_port}/v1", flush=True)
        api.serve_forever()
