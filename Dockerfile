FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/hedgerow \
 && /opt/hedgerow/bin/pip install --no-cache-dir --constraint constraints.txt .

# In the versions that the tests use.
FROM mambaorg/micromamba:2 AS tools
RUN micromamba create --yes --prefix /tmp/tools --channel conda-forge kubernetes-helm=4.2.0 kustomize=5.8.1

FROM python:3.12-slim
COPY --from=tools /tmp/tools/bin/helm /tmp/tools/bin/kustomize /usr/local/bin/
COPY --from=build /opt/hedgerow /opt/hedgerow
ENV PATH=/opt/hedgerow/bin:$PATH PYTHONDONTWRITEBYTECODE=1
USER 65532:65532
ENTRYPOINT ["hedgerow"]
CMD ["operator"]
