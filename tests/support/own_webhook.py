"""A chart's controller, run in a Pod: it issues its certificate, fills in its webhook's caBundle, and refuses all."""

import base64
import json
import ssl
import sys
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import Request, urlopen

from hedgerow.kube.certificates import issue

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class Refusing(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = {"uid": review.pop("request")["uid"], "allowed": False, "status": {"message": "the chart says no"}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({**review, "response": answer}).encode())


def main(api_server):
    namespace = (ACCOUNT / "namespace").read_text()
    pair, key_file = issue("guard", timedelta(days=1), hosts=[f"web.{namespace}.svc"]), Path("/tmp/pair.pem")
    key_file.write_bytes(pair.certificate + pair.key)
    trusted = base64.b64encode(pair.certificate).decode()
    request = Request(
        f"{api_server}/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/{namespace}",
        json.dumps([{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": trusted}]).encode(),
        {"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}", "Content-Type": "application/json-patch+json"},
        method="PATCH",
    )
    urlopen(request, context=ssl.create_default_context(cafile=ACCOUNT / "ca.crt")).close()
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ThreadingHTTPServer(("", 8443), Refusing)
    context.load_cert_chain(key_file)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.serve_forever()


if __name__ == "__main__":
    main(sys.argv[1])
