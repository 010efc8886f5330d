# Publishes the wheel, the image and the chart for a tag such as v0.3.0. It has not run yet.
# It needs the variables REGISTRY (a host) and REPOSITORY (a path there), and the secrets REGISTRY_USER and
# REGISTRY_PASSWORD, in the environment `release`.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v4
      with:
        persist-credentials: false
    - name: Require the tag to be the version
      run: grep --quiet "^__version__ = \"${GITHUB_REF_NAME#v}\"" src/hedgerow/__init__.py
    - name: Test, which also builds the image that is published
      run: |
        sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
        sudo apt-get update
        sudo apt-get install --yes debian-archive-keyring
        sudo .ci/run
    - name: Build the wheel
      run: sudo .venv/bin/hatchling build --target wheel
    - uses: actions/upload-artifact@v4
      with:
        name: dist
        path: dist/

  publish:
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
      TARGET: ${{ vars.REGISTRY }}/${{ vars.REPOSITORY }}
    steps:
    - uses: actions/checkout@v4
      with:
        persist-credentials: false
    - uses: actions/download-artifact@v4
      with:
        name: dist
        path: dist/
    - name: Push the image and the chart
      env:
        USER: ${{ secrets.REGISTRY_USER }}
        PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
      run: |
        version=${GITHUB_REF_NAME#v}
        skopeo login --username "$USER" --password-stdin "$REGISTRY" <<< "$PASSWORD"
        helm registry login --username "$USER" --password-stdin "$REGISTRY" <<< "$PASSWORD"
        skopeo copy --digestfile digest docker-archive:dist/hedgerow-image.tar "docker://$TARGET/hedgerow:$version"
        helm package src/hedgerow/chart --destination dist
        helm push "dist/hedgerow-$version.tgz" "oci://$TARGET/charts"
    - name: Publish the wheel and the chart with the release
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        notes="hedgerow install --image $TARGET/hedgerow@$(cat digest)"
        gh release create "$GITHUB_REF_NAME" --verify-tag --notes "$notes" dist/*.whl dist/*.tgz
