# Crossplane 2, read at crossplane/crossplane@2d040d2d and, of crossplane-contrib, provider-upjet-aws@75a4c571,
# provider-upjet-azure@a983cb47, provider-upjet-gcp@8da2207a, provider-kubernetes@350ef9ac and provider-helm@4854188d.
groups:
- aws.m.upbound.io
- "*.aws.m.upbound.io"
- azure.m.upbound.io
- "*.azure.m.upbound.io"
- gcp.m.upbound.io
- "*.gcp.m.upbound.io"
- kubernetes.m.crossplane.io
- helm.m.crossplane.io
- protection.crossplane.io
clusterResources:  # an object that names no configuration uses the one of these that is called default
- &aws clusterproviderconfigs.aws.m.upbound.io
- &azure clusterproviderconfigs.azure.m.upbound.io
- &gcp clusterproviderconfigs.gcp.m.upbound.io
- clusterproviderconfigs.kubernetes.m.crossplane.io
- clusterproviderconfigs.helm.m.crossplane.io
clusterScoped:
- *aws
- *azure
- *gcp
- "!*.aws.m.upbound.io"
- "!*.azure.m.upbound.io"
- "!*.gcp.m.upbound.io"
- "*.aws.upbound.io"
- "*.azure.upbound.io"
- "*.gcp.upbound.io"
- "*.kubernetes.crossplane.io"
- "*.helm.crossplane.io"
- "*.apiextensions.crossplane.io"
- "*.ops.crossplane.io"
- "*.pkg.crossplane.io"
parts:  # each source that is forbidden would give a tenant's ProviderConfig the provider's own identity or files
  aws:
    resources: ["*.aws.m.upbound.io"]
    references:
    - {path: spec.providerConfigRef, kindPath: kind, group: aws.m.upbound.io}
    - &one {path: spec.*Provider..*Ref, resource: "*.m.upbound.io", namespacePath: namespace}
    - &many {path: "spec.*Provider..*Refs[*]", resource: "*.m.upbound.io", namespacePath: namespace}
    namespaces: &selectors [spec.*Provider..*Selector.namespace]
    forbidden:
    - "spec.credentials[source=IRSA]"
    - "spec.credentials[source=PodIdentity]"
    - "spec.credentials[source=Upbound]"
    - "spec.credentials[source=WebIdentity].webIdentity[tokenConfig=]"
    - "spec.credentials.webIdentity.tokenConfig[source=Filesystem]"
  azure:
    resources: ["*.azure.m.upbound.io"]
    references: [{path: spec.providerConfigRef, kindPath: kind, group: azure.m.upbound.io}, *one, *many]
    namespaces: *selectors
    forbidden:
    - "spec.credentials[source=SystemAssignedManagedIdentity]"
    - "spec.credentials[source=UserAssignedManagedIdentity]"
    - "spec.credentials[source=OIDCTokenFile]"
    - "spec.credentials[source=Upbound]"
    - "spec.credentials[source=Filesystem]"
  gcp:
    resources: ["*.gcp.m.upbound.io"]
    references: [{path: spec.providerConfigRef, kindPath: kind, group: gcp.m.upbound.io}, *one, *many]
    namespaces: *selectors
    forbidden:
    - "spec.credentials[source=InjectedIdentity]"
    - "spec.credentials[source=ImpersonateServiceAccount]"
    - "spec.credentials[source=Upbound]"
    - "spec.credentials[source=Environment]"
    - "spec.credentials[source=Filesystem]"
  kubernetes:
    resources: ["*.kubernetes.m.crossplane.io"]
    references:
    - {path: spec.providerConfigRef, kindPath: kind, group: kubernetes.m.crossplane.io}
    # The provider reads these as itself, and puts a finalizer on them.
    - {path: "spec.references[*].patchesFrom", resource: &objects objects.kubernetes.m.crossplane.io, kindPath: kind, writes: true}
    - {path: "spec.references[*].dependsOn", resource: *objects, kindPath: kind, writes: true}
    - &credentials {path: spec.credentials.secretRef, resource: secrets}
    - &identity {path: spec.identity.secretRef, resource: secrets}
    forbidden: &own ["spec[*][source=InjectedIdentity]", "spec[*][source=Environment]", "spec[*][source=Filesystem]"]
  helm:
    resources: ["*.helm.m.crossplane.io"]
    references: [{path: spec.providerConfigRef, kindPath: kind, group: helm.m.crossplane.io}, *credentials, *identity]
    forbidden: *own
  usages:  # what is in use gets a label, and cannot be deleted
    resources: [usages.protection.crossplane.io]
    references:
    - {path: spec.of, kindPath: kind, namePath: resourceRef.name, namespacePath: resourceRef.namespace, writes: true}
    namespaces: [spec.of.resourceSelector.namespace]
dismissed:
  "providerconfigs:spec.credentials*.secretRef.namespace": A cloud's provider puts the object's own namespace in its place.
  "*:spec.credentials.*erviceAccount": Google's account, for a source that is forbidden.
  "*:spec.connectionDetails*.namespace": &theirs Reached with the configuration's credentials, so their RBAC decides.
  "observedobjectcollections:spec.observeObjects.namespace": *theirs
  "releases:spec.forProvider.*amespace": *theirs
  "*:spec.*Provider.*": Each such field that is no reference or selector is a setting in the cloud.
