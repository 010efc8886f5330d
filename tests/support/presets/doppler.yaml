- refused: spec.managedSecret
  object:
    apiVersion: secrets.doppler.com/v1alpha1
    kind: DopplerSecret
    spec: {tokenSecret: {name: token}, managedSecret: {name: db, namespace: theirs}}
- object:
    apiVersion: secrets.doppler.com/v1alpha1
    kind: DopplerSecret
    spec: {tokenSecret: {name: token}, managedSecret: {name: db, namespace: ours}}
