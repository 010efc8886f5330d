- object:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: DataVolume
    spec: {source: {pvc: {name: fedora, namespace: theirs}}}
