# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scopedinstalls.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: ScopedInstall
    listKind: ScopedInstallList
    plural: scopedinstalls
    singular: scopedinstall
    categories:
    - hedgerow
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Account
      type: string
      jsonPath: .spec.serviceAccountName
    - name: Revision
      type: string
      jsonPath: .status.revision
      priority: 1
    - name: Digest
      type: string
      jsonPath: .status.plan.digest
      priority: 1
    - name: Ready
      type: string
      jsonPath: .status.conditions[?(@.type=="Ready")].status
    - name: Reason
      type: string
      jsonPath: .status.conditions[?(@.type=="Ready")].reason
    - name: Message
      type: string
      jsonPath: .status.conditions[?(@.type=="Ready")].message
      priority: 1
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
        required:
        - spec
        properties:
          metadata:
            type: object
          status:
            type: object
            properties:
              observedGeneration:
                type: integer
                description: The generation that this status describes.
                default: -1
              conditions:
                type: array
                maxItems: 8
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - message
                  properties:
                    type:
                      type: string
                      maxLength: 64
                      description: Ready, or Stalled for what only an edit can mend.
                    status:
                      type: string
                      enum:
                      - 'False'
                      - 'True'
                      - Unknown
                      description: Whether the condition holds.
                    reason:
                      type: string
                      maxLength: 64
                      description: The cause, as one word.
                    message:
                      type: string
                      maxLength: 4096
                      description: The cause and what to do about it.
                    observedGeneration:
                      type: integer
                      description: The generation that this describes.
                    lastTransitionTime:
                      type: string
                      maxLength: 64
                      description: When status last changed.
                description: Ready, and Stalled while it holds.
              revision:
                type: string
                maxLength: 128
                description: The commit or digest that was planned.
              appliedDigest:
                type: string
                maxLength: 71
                description: The plan that was last applied.
              plan:
                type: object
                required:
                - digest
                - summary
                properties:
                  digest:
                    type: string
                    maxLength: 71
                    description: What an Approval names.
                  summary:
                    type: string
                    maxLength: 256
                    description: Counts, which the capped lists may fall short of.
                  added:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Objects to create.
                  changed:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Objects to update.
                  removed:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Objects to prune.
                  needed:
                    type: array
                    maxItems: 200
                    items:
                      type: object
                      required:
                      - verbs
                      properties:
                        verbs:
                          type: array
                          maxItems: 64
                          items:
                            type: string
                            maxLength: 512
                          description: As in a Role.
                        namespace:
                          type: string
                          maxLength: 63
                          description: 'Empty: cluster-wide.'
                        group:
                          type: string
                          maxLength: 512
                          description: The API group.
                        resource:
                          type: string
                          maxLength: 512
                          description: The resource, perhaps with a subresource.
                        names:
                          type: array
                          maxItems: 1000
                          items:
                            type: string
                            maxLength: 512
                          description: 'Empty: all.'
                        url:
                          type: string
                          maxLength: 512
                          description: A non-resource URL.
                    description: The least that the account needs.
                  missing:
                    type: array
                    maxItems: 200
                    items:
                      type: object
                      required:
                      - verbs
                      properties:
                        verbs:
                          type: array
                          maxItems: 64
                          items:
                            type: string
                            maxLength: 512
                          description: As in a Role.
                        namespace:
                          type: string
                          maxLength: 63
                          description: 'Empty: cluster-wide.'
                        group:
                          type: string
                          maxLength: 512
                          description: The API group.
                        resource:
                          type: string
                          maxLength: 512
                          description: The resource, perhaps with a subresource.
                        names:
                          type: array
                          maxItems: 1000
                          items:
                            type: string
                            maxLength: 512
                          description: 'Empty: all.'
                        url:
                          type: string
                          maxLength: 512
                          description: A non-resource URL.
                    description: What it lacks of that.
                  granted:
                    type: array
                    maxItems: 200
                    items:
                      type: object
                      required:
                      - verbs
                      properties:
                        verbs:
                          type: array
                          maxItems: 64
                          items:
                            type: string
                            maxLength: 512
                          description: As in a Role.
                        namespace:
                          type: string
                          maxLength: 63
                          description: 'Empty: cluster-wide.'
                        group:
                          type: string
                          maxLength: 512
                          description: The API group.
                        resource:
                          type: string
                          maxLength: 512
                          description: The resource, perhaps with a subresource.
                        names:
                          type: array
                          maxItems: 1000
                          items:
                            type: string
                            maxLength: 512
                          description: 'Empty: all.'
                        url:
                          type: string
                          maxLength: 512
                          description: A non-resource URL.
                    description: What the bundle's bindings and workloads get.
                  recipients:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Who its bindings give which role.
                  needsApproveVerb:
                    type: boolean
                    description: An InstallPolicy demands the approval.
                description: What the present revision does and needs.
            description: The plan, and how far it has got.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - serviceAccountName
            - source
            properties:
              serviceAccountName:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Everything is read, applied and pruned as this account.
              source:
                type: object
                properties:
                  configMaps:
                    type: array
                    minItems: 1
                    maxItems: 32
                    items:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: In this namespace.
                        path:
                          type: string
                          maxLength: 512
                          description: The folder that its keys become files in.
                    description: Each key is a file.
                  git:
                    type: object
                    required:
                    - repository
                    properties:
                      repository:
                        type: string
                        maxLength: 2048
                        pattern: ^https?://[^/@\s\\?#]+(/[^\s\\]*)?$
                        description: An http or https URL, without credentials.
                      ref:
                        type: string
                        maxLength: 256
                        description: 'A branch, a tag or a full commit. Left out: the default branch.'
                      directory:
                        type: string
                        maxLength: 512
                        pattern: ^([^/\s].*)?$
                        description: 'The folder in it to install. Left out: its top.'
                    description: A git repository.
                  http:
                    type: object
                    required:
                    - url
                    properties:
                      url:
                        type: string
                        maxLength: 2048
                        pattern: ^https?://[^/@\s\\?#]+(/[^\s\\]*)?$
                        description: A tar, tar.gz or zip archive, or one manifest file.
                      sha256:
                        type: string
                        maxLength: 64
                        pattern: ^([0-9a-f]{64})?$
                        description: 'Its checksum. Left out: it is polled.'
                      directory:
                        type: string
                        maxLength: 512
                        pattern: ^([^/\s].*)?$
                        description: 'The folder in it to install. Left out: its top.'
                    description: A download.
                  image:
                    type: object
                    required:
                    - ref
                    properties:
                      ref:
                        type: string
                        maxLength: 512
                        pattern: ^[a-z0-9.-]+(:[0-9]+)?(/[a-z0-9][a-z0-9._-]*)+(:\w[\w.-]*)?(@sha256:[0-9a-f]{64})?$
                        description: 'An OCI image or artifact: HOST/REPOSITORY, then :TAG or @DIGEST.'
                      directory:
                        type: string
                        maxLength: 512
                        pattern: ^([^/\s].*)?$
                        description: 'The folder in it to install. Left out: its top.'
                    description: An OCI registry.
                  secretRef:
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: In this namespace.
                    description: A Secret with username and password, token, or .dockerconfigjson; and ca.crt.
                x-kubernetes-validations:
                - rule: '[has(self.configMaps), has(self.git), has(self.http), has(self.image)].filter(it, it).size()
                    == 1'
                  message: give exactly one of configMaps, git, http, image
                description: Where the bundle is.
              format:
                type: string
                enum:
                - Auto
                - Helm
                - Kustomize
                - Plain
                - RegistryV1
                description: Auto goes by Chart.yaml, kustomization.yaml and metadata/annotations.yaml.
                default: Auto
              values:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                description: Helm values, or watchNamespace for RegistryV1.
              approval:
                type: string
                enum:
                - Automatic
                - Manual
                - OnEscalation
                description: Which plans wait for an Approval.
                default: OnEscalation
              deletionPolicy:
                type: string
                enum:
                - Delete
                - Keep
                description: What deleting this does to the objects.
                default: Delete
              interval:
                type: string
                maxLength: 40
                pattern: ^(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})$
                description: How often the source is polled and drift repaired; 2s at least.
                default: 1m
            description: What to install, and as whom.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Installs a bundle with the permissions of a ServiceAccount that its author may wield.
