# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: installpolicies.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: InstallPolicy
    listKind: InstallPolicyList
    plural: installpolicies
    singular: installpolicy
    categories:
    - hedgerow-cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Approval
      type: string
      jsonPath: .spec.approval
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
            description: Ready while it is in force.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - namespaces
            properties:
              namespaces:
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
                description: It restricts the installs of these namespaces and of all below them.
              allowedResources:
                type: array
                maxItems: 256
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: 'Such as deployments.apps. Left out: any.'
              allowedSources:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 512
                description: 'configMaps, or the beginning of a URL or an image, up to a slash. Left out: any.'
              approval:
                type: string
                enum:
                - Automatic
                - Manual
                - OnEscalation
                description: Which plans wait for someone who holds the verb approve.
                default: Automatic
              retain:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Resources that these installs never prune or delete.
              separateApprover:
                type: boolean
                description: A plan that waits takes the Approvals of two people.
            description: The restrictions.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Restrictions on the ScopedInstalls of some namespaces. Every policy that matches applies.
