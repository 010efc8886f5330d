# Azure Service Operator v2. Its CRDs are chosen by label: AKS has groups under azure.com too.
groups: [resources.azure.com, managedidentity.azure.com]
exemptNamespaces: []
policy:
  resources: [resourcegroups.resources.azure.com, userassignedidentities.managedidentity.azure.com]
  crdSelector: {matchLabels: {app.kubernetes.io/name: azure-service-operator}}
  ownerIds: [spec.owner.armId]
  # Without it, an object falls back to the operator's global credential.
  required: ['metadata.annotations["serviceoperator.azure.com/credential-from"]']
  # Some releases read NAMESPACE/NAME there.
  localNames: ['metadata.annotations["serviceoperator.azure.com/credential-from"]']
standIn:
  resource: resourcegroups.resources.azure.com
  from: []
  fields: [spec.location]
  nameField: spec.azureName
  idFields: [status.id, 'metadata.annotations["serviceoperator.azure.com/resource-id"]']
  annotations:
    serviceoperator.azure.com/reconcile-policy: skip
    serviceoperator.azure.com/credential-from: aso-credential
  controller: system:serviceaccount:azureserviceoperator-system:azureserviceoperator-default
