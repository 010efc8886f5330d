"""The address in a webhook's clientConfig, which is a Service or a URL."""

from urllib.parse import urlsplit

from hedgerow.kube.objects import Json


def host_of(config: Json) -> str:
    if service := config.get("service"):
        return f"{service['name']}.{service['namespace']}.svc"
    return str(urlsplit(config["url"]).hostname)


def path_of(config: Json) -> str:
    return str(config["service"].get("path", "") if "service" in config else urlsplit(config["url"]).path)


def with_path(config: Json, path: str) -> Json:
    if "service" in config:
        return {**config, "service": {**config["service"], "path": path}}
    return {**config, "url": urlsplit(config["url"])._replace(path=path).geturl()}
