# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: imports.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: Import
    listKind: ImportList
    plural: imports
    singular: import
    categories:
    - hedgerow
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: From
      type: string
      jsonPath: .spec.from
    - name: Export
      type: string
      jsonPath: .spec.export
    - name: Resource
      type: string
      jsonPath: .spec.resource
      priority: 1
    - name: Copies
      type: integer
      jsonPath: .status.counts.placed
    - name: Expires
      type: string
      jsonPath: .status.expiresAt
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
              workloads:
                type: object
                required:
                - outdated
                properties:
                  outdated:
                    type: integer
                    description: Workloads that still run an old value of a copy.
                  stale:
                    type: array
                    maxItems: 20
                    items:
                      type: object
                      required:
                      - namespace
                      - resource
                      - name
                      - message
                      properties:
                        namespace:
                          type: string
                          maxLength: 63
                          description: The workload's namespace.
                        resource:
                          type: string
                          maxLength: 64
                          description: deployments, statefulsets or daemonsets.
                        name:
                          type: string
                          maxLength: 253
                          description: The workload's name.
                        message:
                          type: string
                          maxLength: 4096
                          description: Why it still runs an old value.
                    description: The first of those.
                description: 'With restartWorkloads: which still run an old value.'
              expiresAt:
                type: string
                maxLength: 64
                description: When the first of the Exports that it takes up expires.
            description: The state of the copies.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              from:
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                description: 'The namespace that exports it. Left out for a host: whoever holds it.'
              resource:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: One of the chart's sharing.resources or standIns, or services. With mode Reference,
                  any.
                default: secrets
              mode:
                type: string
                enum:
                - Reference
                description: 'Reference: only ask the owner to let this namespace refer to it, or use a host.'
              name:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|^\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: 'With mode Reference: the object or the host that is asked for.'
              reason:
                type: string
                maxLength: 512
                description: Why it is needed. Its owner sees this in `hedgerow requests`.
              export:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: 'The Export''s name. Left out: all of that resource that is exported to here.'
              as:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Another name for the copy, when there is a single object.
              podSelector:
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
                      - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)
                        message: In and NotIn need values; Exists and DoesNotExist take none
                    description: Requirements that must all hold.
                description: 'With services: the Pods that may connect. Left out: all.'
              restartWorkloads:
                type: boolean
                description: When a copy's content changes, roll the Deployments, StatefulSets and DaemonSets that
                  use it.
              imagePullSecretFor:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: ServiceAccounts in the receiving namespace that get the copy as a pull secret.
            x-kubernetes-validations:
            - rule: '!has(self.podSelector) || self.resource == ''services'''
              message: 'podSelector needs resource: services'
            - rule: has(self.from) || (has(self.mode) && self.resource == 'hostnames')
              message: 'from is required: name the namespace that exports it'
            - rule: has(self.mode) == has(self.name)
              message: 'give name with mode: Reference, and only then'
            - rule: has(self.mode) || self.resource != 'hostnames'
              message: 'a host is asked for with mode: Reference and its name'
            - rule: '!has(self.mode) || !(has(self.export) || has(self.__as__) || has(self.podSelector) || has(self.restartWorkloads)
                || has(self.imagePullSecretFor))'
              message: 'mode Reference brings no copy: give only from, resource, name and reason'
            description: What is accepted, and from whom.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: A receiver's consent to a read-only copy of, or a connection to, what another namespace exports
          to this one.
