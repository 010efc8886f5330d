# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subnamespaces.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: SubNamespace
    listKind: SubNamespaceList
    plural: subnamespaces
    singular: subnamespace
    shortNames:
    - subns
    categories:
    - hedgerow
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Inherited
      type: integer
      jsonPath: .status.counts.placed
    - name: Children
      type: integer
      jsonPath: .status.children
    - name: On-Delete
      type: string
      jsonPath: .status.deletionPolicy
      priority: 1
    - name: Expires
      type: string
      jsonPath: .spec.expiresAt
      priority: 1
    - name: TTL
      type: string
      jsonPath: .spec.ttl
      priority: 1
    - name: Used
      type: string
      jsonPath: .status.quota.summary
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
              counts:
                type: object
                required:
                - placed
                - failed
                properties:
                  placed:
                    type: integer
                    description: Copies that are in place and current.
                  failed:
                    type: integer
                    description: Copies that are not.
                description: How many copies there are, listed or not.
              copies:
                type: array
                maxItems: 20
                items:
                  type: object
                  required:
                  - namespace
                  - reason
                  properties:
                    namespace:
                      type: string
                      maxLength: 63
                      description: The receiving namespace. Empty for a ClusterTrustBundle.
                    reason:
                      type: string
                      maxLength: 64
                      description: Placed, or why not.
                    resource:
                      type: string
                      maxLength: 253
                      description: The copy's resource.
                    name:
                      type: string
                      maxLength: 825
                      description: The copy's name.
                    message:
                      type: string
                      maxLength: 4096
                      description: What is wrong and what to do.
                description: The first copies, failures first.
              children:
                type: integer
                description: Namespaces directly below it.
              adopted:
                type: boolean
                description: The namespace existed before.
              deletionPolicy:
                type: string
                enum:
                - Delete
                - Keep
                description: What deleting this would do to the namespace.
              expiresAt:
                type: string
                maxLength: 64
                description: When it expires, by spec.ttl or spec.expiresAt.
              expiresSoon:
                type: boolean
                description: Less than a quarter of its lifetime is left, and less than a day.
              quota:
                type: object
                properties:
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
                description: The use of spec.quota.
            description: Ready once all that the child inherits is in place.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              labels:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                  maxLength: 63
                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                description: Labels for the namespace, from the chart's tree.allowedLabels.
              annotations:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                  maxLength: 1024
                description: Annotations for the namespace, from the chart's tree.allowedAnnotations.
              maxNamespaces:
                type: integer
                minimum: 0
                maximum: 100000
                description: How many namespaces there may be below it.
              expiresAt:
                type: string
                format: date-time
                maxLength: 64
                description: When the namespace is treated as if this were deleted.
              ttl:
                type: string
                maxLength: 40
                pattern: ^(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})$
                description: Likewise, but counted from its creation or last renewal, such as 72h or 7d.
              maxTtl:
                type: string
                maxLength: 40
                pattern: ^(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})$
                description: Every new namespace below it must expire within this time.
              quota:
                type: object
                maxProperties: 64
                additionalProperties:
                  x-kubernetes-int-or-string: true
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^\+?([0-9]{1,19}(\.[0-9]{0,9})?|\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                  maxLength: 40
                description: A budget for the namespace and all below it together, as a TreeQuota's hard.
              cascade:
                type: boolean
                description: Allow deletion although the namespace has children; they go too.
              deletionPolicy:
                type: string
                enum:
                - Delete
                - Keep
                description: 'What deleting this does to the namespace. Left out: Delete if this created it, else
                  Keep.'
              adoptOnly:
                type: boolean
                description: Never create the namespace. Set for you if it exists and the name rule would not let
                  you create it.
              keepAccess:
                type: boolean
                description: If the namespace comes from another tree, leave its RoleBindings and consents in force.
            description: The child's metadata, restrictions and lifetime.
            default: {}
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63 && self.metadata.name.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')
          message: 'the name becomes a namespace''s: use up to 63 lower-case letters, digits and ''-'', and no dot'
        description: 'A parent''s consent to a child: creates the namespace of the same name below this one, or
          adopts it.'
