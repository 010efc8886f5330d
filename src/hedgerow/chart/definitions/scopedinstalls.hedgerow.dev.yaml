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
                      description: Ready, AuthorAuthorized, Expiring, or Stalled for what only an edit can correct.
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
                description: Ready; Stalled and Expiring while they hold; and on a consent AuthorAuthorized.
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
                    description: The full counts; the lists below are capped.
                  destroys:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Deletions that take data with them, and so wait for an Approval.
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
                  recreated:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Changed objects to delete and create again.
                  retained:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Objects that leave the manifests, and stay.
                  hooks:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: The chart's hooks, with their events.
                  diff:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: The fields that change.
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
                  optional:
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
                    description: What it also needs for rollbacks and Pods' reasons.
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
                    description: What the manifests' bindings and workloads get.
                  recipients:
                    type: array
                    maxItems: 200
                    items:
                      type: string
                      maxLength: 1024
                    description: Who gets which role, Export, token or other access from the install.
                  needsApproveVerb:
                    type: boolean
                    description: An InstallPolicy demands the approval.
                description: What the present revision does and needs.
              history:
                type: array
                maxItems: 20
                items:
                  type: object
                  required:
                  - number
                  properties:
                    number:
                      type: integer
                      description: Counts from 1, like Helm's .Release.Revision.
                    revision:
                      type: string
                      maxLength: 128
                      description: The commit, version or digest of the source.
                    state:
                      type: string
                      maxLength: 16
                      description: Progressing, Deployed, Failed or Superseded.
                    startedAt:
                      type: string
                      maxLength: 32
                      description: When its plan was accepted.
                    description:
                      type: string
                      maxLength: 1024
                      description: What was done, and why it failed.
                    secret:
                      type: string
                      maxLength: 253
                      description: The Secret that stores it. Without one, it cannot be rolled back to.
                description: The accepted revisions, oldest first.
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
                    description: Each key is a file; a lone *.tgz is unpacked.
                  git:
                    type: object
                    required:
                    - repository
                    properties:
                      repository:
                        type: string
                        maxLength: 2048
                        pattern: ^https?://[^/@\s\\?#]+(/[^\s\\]*)?$|^ssh://[\w.-]+@[^/@\s\\?#]+(/[^\s\\]*)?$
                        description: An http or https URL without credentials, or ssh://USER@HOST/PATH.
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
                  helm:
                    type: object
                    required:
                    - repository
                    - chart
                    properties:
                      repository:
                        type: string
                        maxLength: 2048
                        pattern: ^(https?|oci)://[^/@\s\\?#]+(/[^\s\\]*)?$
                        description: An http, https or oci URL.
                      chart:
                        type: string
                        maxLength: 250
                        pattern: ^[A-Za-z0-9][\w.-]*$
                        description: Its name there.
                      version:
                        type: string
                        maxLength: 128
                        description: 'A version or a range, as in Helm. Left out: the newest release.'
                    description: A chart repository.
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
                    description: A Secret with username and password, token, .dockerconfigjson, or identity and
                      known_hosts; and ca.crt.
                x-kubernetes-validations:
                - rule: '[has(self.configMaps), has(self.git), has(self.http), has(self.image), has(self.helm)].filter(it,
                    it).size() == 1'
                  message: give exactly one of configMaps, git, http, image, helm
                description: Where the chart or the other manifests are.
              format:
                type: string
                enum:
                - Auto
                - Helm
                - Kustomize
                - Plain
                - RegistryV1
                description: Auto detects it from Chart.yaml, kustomization.yaml and metadata/annotations.yaml.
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
                description: Which plans wait for an Approval, besides those that destroy data.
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
              valuesFrom:
                type: array
                maxItems: 16
                items:
                  type: object
                  properties:
                    secret:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: In this namespace.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          description: The key that holds the values, as YAML.
                          default: values.yaml
                      description: A Secret, whose values status and logs never show.
                    configMap:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: In this namespace.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          description: The key that holds the values, as YAML.
                          default: values.yaml
                      description: A ConfigMap.
                    optional:
                      type: boolean
                      description: Go on without it if the object or the key is missing.
                  x-kubernetes-validations:
                  - rule: '[has(self.secret), has(self.configMap)].filter(it, it).size() == 1'
                    message: give exactly one of secret, configMap
                description: Helm values, merged in order and before values.
              releaseName:
                type: string
                maxLength: 53
                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$
                description: 'Helm''s .Release.Name. Left out: this install''s name.'
              upgradeCRDs:
                type: boolean
                description: Also update the CRDs of a chart's crds/, which Helm only creates.
              adopt:
                type: boolean
                description: Take over this Helm release, or unowned objects of the same names, in place.
              recreate:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Resources to delete and create again when an immutable field changes.
              retain:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Resources that are never pruned or deleted.
              onFailure:
                type: string
                enum:
                - Rollback
                - Wait
                description: What to do about a revision that fails.
                default: Wait
              timeout:
                type: string
                maxLength: 40
                pattern: ^(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})$
                description: How long a revision may take to become healthy, with its hooks.
                default: 10m
              suspend:
                type: boolean
                description: Fetch, apply and repair nothing.
              historyLimit:
                type: integer
                minimum: 2
                maximum: 20
                description: How many revisions are remembered.
                default: 5
              rollbackTo:
                type: integer
                minimum: 0
                maximum: 2147483647
                description: Install this number of status.history, and ignore the source.
              ignoreDrift:
                type: array
                maxItems: 64
                items:
                  type: object
                  required:
                  - resource
                  - paths
                  properties:
                    resource:
                      type: string
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: Such as deployments.apps.
                    name:
                      type: string
                      maxLength: 253
                      description: 'Left out: every object of that resource.'
                    paths:
                      type: array
                      minItems: 1
                      maxItems: 32
                      items:
                        type: string
                        maxLength: 256
                        pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\[\*\]){0,11}$
                      description: Such as spec.replicas; [*] is each item.
                description: Fields that are set when their object is created, and then left to others.
            description: What to install, and as whom.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Installs a chart or other manifests with the permissions of a ServiceAccount that its author
          may use.
