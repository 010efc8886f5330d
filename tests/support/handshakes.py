"""A TLS server on loopback, and real clients that connect to it with a bundle's files."""

import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta

from hedgerow.kube.certificates import issue
from tests.support.certificates import java_command, program

HOST, PASSWORD = "127.0.0.1", "changeit"


class Server(socketserver.TCPServer):
    """It greets with the three letters that name its CA."""

    def __init__(self, folder):
        super().__init__((HOST, 0), None)
        self.port, self._folder = self.server_address[1], folder

    def present(self, greeting, signer):
        (self._folder / "server.pem").write_bytes(b"".join(issue("s", timedelta(days=1), hosts=[HOST], signer=signer)))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._folder / "server.pem")
        self._presented = context, greeting.encode()

    def finish_request(self, request, address):
        context, greeting = self._presented
        request.settimeout(30)
        with suppress(OSError), context.wrap_socket(request, server_side=True) as connection:
            connection.sendall(greeting)
            connection.unwrap()


@contextmanager
def tls_server(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def tls_clients(folder, port):
    """Yields a function from the files ca.crt, ca.jks and ca.p12 to each client's greeting, or its error."""

    def from_openssl():
        trust = "-CAfile", folder / "ca.crt", "-no-CApath", "-no-CAstore", "-verify_return_error", "-verify_ip", HOST
        result = program("openssl", "s_client", "-quiet", "-connect", f"{HOST}:{port}", *trust)
        return (result.stderr if result.returncode else result.stdout).decode()

    def from_python():
        try:
            context = ssl.create_default_context(cafile=folder / "ca.crt")
            with context.wrap_socket(socket.create_connection((HOST, port), 30), server_hostname=HOST) as connection:
                return connection.recv(3).decode()
        except OSError as error:
            return str(error)

    def from_java(kind, name):
        print(kind, PASSWORD, port, folder / name, file=java.stdin, flush=True)
        return java.stdout.readline().strip()

    def connect(files):
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return {
            "OpenSSL": from_openssl(),
            "Python": from_python(),
            "JKS": from_java("JKS", "ca.jks"),
            "PKCS12": from_java("PKCS12", "ca.p12"),
        }

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(java_command("Connects.java"), text=True, **pipes) as java:
        yield connect
