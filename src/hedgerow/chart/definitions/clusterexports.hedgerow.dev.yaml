# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterexports.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: ClusterExport
    listKind: ClusterExportList
    plural: clusterexports
    singular: clusterexport
    categories:
    - hedgerow-cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Resource
      type: string
      jsonPath: .spec.resource
    - name: Names
      type: string
      jsonPath: .spec.names
    - name: Expires
      type: string
      jsonPath: .spec.expiresAt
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
            description: Whether it is in force.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - resource
            - names
            properties:
              resource:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: hostnames, externalips, persistentvolumes, one of clusterResources; for referrers,
                  namespaces or fields.
              names:
                type: array
                maxItems: 256
                items:
                  type: string
                  maxLength: 254
                  pattern: ^(\*|(\*\.)?[-A-Za-z0-9_:]+(\.[-A-Za-z0-9_:]+)*\.?)$
                description: What they may use. * is all, and *.DOMAIN is every host below DOMAIN.
              referrers:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 253
                  pattern: ^(\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: The resources whose objects may reach those namespaces, or set those fields.
              to:
                type: object
                properties:
                  names:
                    type: array
                    maxItems: 1000
                    items:
                      type: string
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    description: Namespaces by exact name; no globs.
                  subtreeOf:
                    type: array
                    maxItems: 256
                    items:
                      type: string
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    description: These namespaces and all below them.
                  selector:
                    type: object
                    properties:
                      matchLabels:
                        type: object
                        maxProperties: 32
                        additionalProperties:
                          type: string
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                        description: Labels that must all be present.
                      matchExpressions:
                        type: array
                        maxItems: 32
                        items:
                          type: object
                          required:
                          - key
                          - operator
                          properties:
                            key:
                              type: string
                              maxLength: 317
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              description: The label key.
                            operator:
                              type: string
                              enum:
                              - DoesNotExist
                              - Exists
                              - In
                              - NotIn
                              description: How the key relates to values.
                            values:
                              type: array
                              maxItems: 256
                              items:
                                type: string
                                maxLength: 63
                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              description: The values for In and NotIn.
                          x-kubernetes-validations:
                          - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) >
                              0)
                            message: In and NotIn need values; Exists and DoesNotExist take none
                        description: Requirements that must all hold.
                    x-kubernetes-validations:
                    - rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions)
                        && size(self.matchExpressions) > 0)
                      message: 'an empty selector would match everything: give matchLabels or matchExpressions'
                    description: Namespaces by label. Only labels that tenants cannot set, unless allowUnprotectedLabels.
                  all:
                    type: boolean
                    description: Every namespace.
                  except:
                    type: array
                    maxItems: 1000
                    items:
                      type: string
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    description: Namespaces left out. A grant also leaves out all below them, unless it names those.
                  allowUnprotectedLabels:
                    type: boolean
                    description: Accept that whoever can label a namespace can make it match the selector.
                description: Who may use it. Their own objects are their consent.
              expiresAt:
                type: string
                format: date-time
                maxLength: 64
                description: When the offer ends. Its host names then stay reserved.
            x-kubernetes-validations:
            - rule: size(self.names) > 0
              message: 'names is empty: list what the namespaces may use'
            - rule: (has(self.referrers) && size(self.referrers) > 0) == (self.resource in ['namespaces', 'fields'])
              message: give referrers if the resource is namespaces or fields, and only then
            description: What may be used, and by whom.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: A cluster admin's consent that some namespaces may use host names, or objects that belong to
          no namespace.
