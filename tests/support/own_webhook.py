"""A bundle's controller, run in a Pod. Given the API server's address, it issues and publishes its own certificate."""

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
MOUNTED = ("/tmp/k8s-webhook-server/serving-certs/tls.crt", "/tmp/k8s-webhook-server/serving-certs/tls.key")


def answer(path, request):
    if path.startswith("/convert"):
        converted = [{**each, "apiVersion": request["desiredAPIVersion"], "by": "hook"} for each in request["objects"]]
        return {"result": {"status": "Success"}, "convertedObjects": converted}
    if path.startswith("/mutate"):
        patch = json.dumps([{"op": "add", "path": "/mutated", "value": True}]).encode()
        return {"allowed": True, "patchType": "JSONPatch", "patch": base64.b64encode(patch).decode()}
    return {"allowed": request["name"] != "bad", "status": {"message": "the bundle says no"}}


class Webhooks(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        body = json.dumps({**review, "response": {"uid": request["uid"], **answer(self.path, request)}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def own_certificate(api_server):
    """Fills in the caBundle of the webhook that is named after its namespace."""
    namespace = (ACCOUNT / "namespace").read_text()
    pair, key_file = issue("guard", timedelta(days=1), hosts=[f"web.{namespace}.svc"]), Path("/dev/shm/pair.pem")
    key_file.write_bytes(pair.certificate + pair.key)
    trusted = base64.b64encode(pair.certificate).decode()
    request = Request(
        f"{api_server}/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/{namespace}",
        json.dumps([{"op": "add", "path": "/webhooks/0/clientConfig/caBundle", "value": trusted}]).encode(),
        {"Authorization": f"Bearer {(ACCOUNT / 'token').read_text()}", "Content-Type": "application/json-patch+json"},
        method="PATCH",
    )
    urlopen(request, context=ssl.create_default_context(cafile=ACCOUNT / "ca.crt")).close()
    return [key_file]


if __name__ == "__main__":
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*(own_certificate(sys.argv[1]) if sys.argv[1:] else MOUNTED))
    server = ThreadingHTTPServer(("", 8443), Webhooks)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.serve_forever()
