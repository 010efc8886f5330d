- refused: spec.preparedDatabases.shop.secretNamespace
  object:
    apiVersion: acid.zalan.do/v1
    kind: postgresql
    spec: {preparedDatabases: {shop: {secretNamespace: theirs}}}
- object:
    apiVersion: acid.zalan.do/v1
    kind: postgresql
    spec: {users: {shop: [createdb]}, preparedDatabases: {shop: {defaultUsers: true}}}
