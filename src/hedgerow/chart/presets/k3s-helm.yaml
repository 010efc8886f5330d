# The Helm controller of k3s and RKE2: k3s-io/helm-controller at 21a911f8.
# Each chart's Job is a cluster admin by default, whatever these fields say. Let only cluster admins write a HelmChart.
groups: [helm.cattle.io]
policy:
  resources: [helmcharts.helm.cattle.io]
  namespaces: [spec.targetNamespace]
dismissed:
  "helmcharts:spec.createNamespace": A switch for the target namespace, which is checked.
