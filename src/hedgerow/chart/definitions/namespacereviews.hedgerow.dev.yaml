# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: namespacereviews.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: NamespaceReview
    listKind: NamespaceReviewList
    plural: namespacereviews
    singular: namespacereview
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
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
              namespaces:
                type: array
                maxItems: 5000
                items:
                  type: object
                  required:
                  - name
                  properties:
                    name:
                      type: string
                      maxLength: 63
                      description: A namespace that you may get.
                    parent:
                      type: string
                      maxLength: 63
                      description: Its parent, if you may get that too.
                    expiresAt:
                      type: string
                      maxLength: 64
                      description: When it expires, if it does.
                    terminating:
                      type: boolean
                      description: It is being deleted.
                    used:
                      type: object
                      additionalProperties:
                        type: string
                      description: What it uses of the budgets without scopes, if you may list quotas.
                    without:
                      type: array
                      maxItems: 2
                      items:
                        type: string
                        enum:
                        - subnamespaces
                        - treequotas
                      description: Those that you may list, and it has none of.
                description: By name.
              incomplete:
                type: boolean
                description: There are more than fit.
            description: The answer.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              subtreeOf:
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                description: Only this namespace and those below it.
            description: Which namespaces to look at.
            default: {}
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Asks which namespaces are yours. Anyone may create one, but only as a dry run, whose reply
          is the answer.
