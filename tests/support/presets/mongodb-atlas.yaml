- refused: spec.projectRef
  object:
    apiVersion: atlas.mongodb.com/v1
    kind: AtlasDatabaseUser
    spec: {projectRef: {name: shop, namespace: theirs}}
- refused: spec.integrations[0].apiKeyRef
  object:
    apiVersion: atlas.mongodb.com/v1
    kind: AtlasProject
    spec: {integrations: [{type: DATADOG, apiKeyRef: {name: db, namespace: theirs}}]}
- object:
    apiVersion: atlas.mongodb.com/v1
    kind: AtlasDeployment
    spec: {projectRef: {name: shop}, backupRef: {name: "", namespace: ""}}
