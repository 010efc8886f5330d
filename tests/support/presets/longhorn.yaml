- refused: spec
  object:
    apiVersion: longhorn.io/v1beta2
    kind: BackingImage
    spec: {secret: key, secretNamespace: theirs}
- object:
    apiVersion: longhorn.io/v1beta2
    kind: BackingImage
    spec: {sourceType: download, secret: "", secretNamespace: ""}
