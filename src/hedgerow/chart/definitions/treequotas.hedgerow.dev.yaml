# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: treequotas.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: TreeQuota
    listKind: TreeQuotaList
    plural: treequotas
    singular: treequota
    shortNames:
    - tq
    categories:
    - hedgerow
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Used
      type: string
      jsonPath: .status.summary
    - name: When-Unavailable
      type: string
      jsonPath: .spec.whenUnavailable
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
              hard:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                description: The limits.
              used:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                description: What the namespaces use together.
              summary:
                type: string
                maxLength: 4096
                description: Both in one line, for kubectl get.
              namespaces:
                type: array
                maxItems: 100
                items:
                  type: object
                  required:
                  - name
                  properties:
                    name:
                      type: string
                      maxLength: 63
                      description: A namespace under the budget.
                    used:
                      type: object
                      maxProperties: 64
                      additionalProperties:
                        type: string
                      description: What it uses, where that is not zero.
                description: The namespaces that use the most, first.
            description: Ready while it is in force everywhere, and not exceeded.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - hard
            properties:
              hard:
                type: object
                maxProperties: 64
                additionalProperties:
                  x-kubernetes-int-or-string: true
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^\+?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                  maxLength: 40
                description: As in a ResourceQuota, but for this namespace and all below it together.
              scopes:
                type: array
                maxItems: 8
                items:
                  type: string
                  enum:
                  - BestEffort
                  - CrossNamespacePodAffinity
                  - NotBestEffort
                  - NotTerminating
                  - PriorityClass
                  - Terminating
                  - VolumeAttributesClass
                description: As in a ResourceQuota.
              scopeSelector:
                type: object
                properties:
                  matchExpressions:
                    type: array
                    maxItems: 16
                    items:
                      type: object
                      required:
                      - scopeName
                      - operator
                      properties:
                        scopeName:
                          type: string
                          enum:
                          - BestEffort
                          - CrossNamespacePodAffinity
                          - NotBestEffort
                          - NotTerminating
                          - PriorityClass
                          - Terminating
                          - VolumeAttributesClass
                          description: As in a ResourceQuota.
                        operator:
                          type: string
                          enum:
                          - DoesNotExist
                          - Exists
                          - In
                          - NotIn
                          description: As in a ResourceQuota.
                        values:
                          type: array
                          maxItems: 64
                          items:
                            type: string
                            maxLength: 253
                          description: As in a ResourceQuota.
                    description: All must match.
                description: As in a ResourceQuota.
              whenUnavailable:
                type: string
                enum:
                - Allow
                - Deny
                description: 'While the webhook is down: let each namespace use its standing share, or refuse all
                  growth.'
                default: Allow
            x-kubernetes-validations:
            - rule: '(has(self.scopes) ? has(oldSelf.scopes) && self.scopes == oldSelf.scopes : !has(oldSelf.scopes))
                && (has(self.scopeSelector) ? has(oldSelf.scopeSelector) && self.scopeSelector == oldSelf.scopeSelector
                : !has(oldSelf.scopeSelector))'
              message: 'scopes and scopeSelector cannot change: create another TreeQuota, then delete this one'
            description: What is counted, and how much of it there may be.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: One budget for this namespace and all below it together.
