# For a tag such as v0.3.0: tests, runs `make release`, signs and publishes.
# It needs the repository's variable IMAGE, such as registry.example.com/platform/hedgerow, and the secrets
# REGISTRY_USER and REGISTRY_PASSWORD in the environment `release`. The chart goes beside the image, to charts/hedgerow.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  IMAGE: ${{ vars.IMAGE }}

jobs:
  test:
    uses: ./.github/workflows/ci.yaml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      with:
        persist-credentials: false
    - name: Require the tag to be the version
      run: grep --fixed-strings --line-regexp "__version__ = \"${GITHUB_REF_NAME#v}\"" src/hedgerow/__init__.py
    - name: Build
      run: |
        sudo apt-get update
        sudo apt-get install --yes arch-test buildah debian-archive-keyring mmdebstrap qemu-user-static
        sudo env "PATH=$PATH" make release IMAGE="${IMAGE:?Set the variable IMAGE of this repository.}"
    - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: release
        path: dist/release/

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: release
    permissions:
      contents: write
      id-token: write # to sign as this workflow, with no key
    steps:
    - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        name: release
    - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2
    - name: Log in
      env:
        REGISTRY_USER: ${{ secrets.REGISTRY_USER }}
        REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
      # skopeo, helm and cosign all read Docker's file of logins.
      run: docker login --username "$REGISTRY_USER" --password-stdin "${IMAGE%%/*}" <<< "$REGISTRY_PASSWORD"
    - name: Push and sign
      run: |
        sha256sum --check SHA256SUMS
        version=${GITHUB_REF_NAME#v}
        skopeo copy --all --preserve-digests --digestfile image.digest "oci-archive:hedgerow-$version-image.tar" "docker://$IMAGE:$version"
        helm push "hedgerow-$version.tgz" "oci://${IMAGE%/*}/charts"
        chart=${IMAGE%/*}/charts/hedgerow
        chart_digest=sha256:$(skopeo inspect --raw "docker://$chart:$version" | sha256sum | cut -c-64)
        cosign sign --yes "$IMAGE@$(cat image.digest)" "$chart@$chart_digest"
        cosign sign-blob --yes --bundle SHA256SUMS.sigstore.json SHA256SUMS
    - name: Publish
      env:
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ github.repository }}
      run: |
        notes="The image is \`$IMAGE@$(cat image.digest)\`. Before you upgrade, read the [changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
        gh release create "$GITHUB_REF_NAME" --verify-tag --notes "$notes" hedgerow* SHA256SUMS*
