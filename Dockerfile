# `make image` builds this with buildah, on a base that it bootstraps from Debian's packages. `docker build .` works too.
ARG BASE=debian:bookworm-slim

FROM $BASE AS runtime
RUN apt-get update \
 && apt-get install --yes --no-install-recommends python3 libseccomp2 ca-certificates \
 && find /var/lib/apt/lists /var/cache/apt -type f -delete

FROM runtime AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /source
COPY pyproject.toml constraints.txt ./
COPY tools/image_dependencies.py ./
# Behind a proxy that has its own CA, pass `--secret id=ca,src=FILE`.
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export SSL_CERT_FILE=/run/secrets/ca PIP_CERT=/run/secrets/ca; fi \
 && python3 image_dependencies.py
COPY LICENSE tools/image_source.py ./
COPY src src
RUN /opt/hedgerow/bin/python image_source.py

FROM runtime
COPY --from=build /opt/tools /usr/local/bin
COPY --from=build /opt/hedgerow /opt/hedgerow
# Nothing depends on the user id, which OpenShift chooses itself.
ENV PATH=/opt/hedgerow/bin:/usr/local/bin:/usr/bin:/bin HOME=/tmp PYTHONDONTWRITEBYTECODE=1
USER 65532:65532
RUN hedgerow --version && helm version --short && kustomize version
LABEL org.opencontainers.image.title=Hedgerow org.opencontainers.image.licenses=Apache-2.0
ENTRYPOINT ["hedgerow"]
CMD ["operator"]
