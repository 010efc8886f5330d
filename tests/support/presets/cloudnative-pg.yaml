- object:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    spec: {imageCatalogRef: {apiGroup: postgresql.cnpg.io, kind: ClusterImageCatalog, name: postgresql, major: 17}}
