# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: exports.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: Export
    listKind: ExportList
    plural: exports
    singular: export
    categories:
    - hedgerow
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
    - name: Source
      type: string
      jsonPath: .spec.name
    - name: Copies
      type: integer
      jsonPath: .status.counts.placed
    - name: Failed
      type: integer
      jsonPath: .status.counts.failed
    - name: Mode
      type: string
      jsonPath: .spec.mode
      priority: 1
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
              sourceBytes:
                type: integer
                description: What its sources count toward the tenant's limit, in whole KiB.
              openToAll:
                type: boolean
                description: 'With mode Connect: Pods of the Service may be open to every namespace, whatever this
                  says.'
            description: The state of the copies.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              resource:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: One of the chart's sharing.resources or standIns. For mode Reference any, hostnames,
                  or namespaces for this whole one; for Connect, services.
                default: secrets
              name:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|^\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: The object to share, in this namespace; or a host, or *.DOMAIN.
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
                      - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)
                        message: In and NotIn need values; Exists and DoesNotExist take none
                    description: Requirements that must all hold.
                x-kubernetes-validations:
                - rule: (has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) &&
                    size(self.matchExpressions) > 0)
                  message: 'an empty selector would match everything: give matchLabels or matchExpressions'
                description: Share the objects with these labels instead, at most 256.
              keys:
                type: array
                maxItems: 256
                items:
                  type: object
                  required:
                  - key
                  properties:
                    key:
                      type: string
                      maxLength: 253
                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                      description: A key of the source.
                    as:
                      type: string
                      maxLength: 253
                      pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                      description: Its name in the copy, if another.
                description: 'Share only these keys. Left out: all of them.'
              copyLabels:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 317
                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                description: Labels of the source to copy. No others are.
              copyAnnotations:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 317
                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                description: Annotations of the source to copy. No others are.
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
                description: Who may receive it. Each needs an Import or a ClusterImport too.
              toDescendants:
                type: boolean
                description: Also copy it to every namespace below this one, less to.except. They need no Import.
              mode:
                type: string
                enum:
                - Connect
                - Copy
                - Reference
                description: 'Copy: receivers get a read-only copy. Reference: their objects may refer to it, with
                  no Import. Connect: their Pods may connect to the Service.'
                default: Copy
              ports:
                type: array
                maxItems: 64
                items:
                  type: integer
                  minimum: 1
                  maximum: 65535
                description: 'With mode Connect: only these of the Service''s ports, in each of their protocols.'
              paths:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 256
                  pattern: ^(/[-A-Za-z0-9_~]+([.][-A-Za-z0-9_~]+)*)+/?$
                description: 'With hostnames: only these paths of the host, and all below them.'
              referrers:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 253
                  pattern: ^(\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: 'With mode Reference: only objects of these resources may refer to it. Left out: any
                  that only reads.'
              onSourceMissing:
                type: string
                enum:
                - Delete
                - Keep
                description: What becomes of copies while the source, or a listed key, is missing.
                default: Delete
              expiresAt:
                type: string
                format: date-time
                maxLength: 64
                description: When consent ends and the copies go.
              description:
                type: string
                maxLength: 512
                description: What it is, for those whom it is offered to.
              contact:
                type: string
                maxLength: 256
                description: Where they can ask about it.
            x-kubernetes-validations:
            - rule: has(self.name) != has(self.selector)
              message: give either name or selector
            - rule: '!has(self.keys) || self.resource in [''secrets'', ''configmaps'']'
              message: only secrets and configmaps have keys
            - rule: self.mode == 'Copy' || !has(self.keys)
              message: 'a reference reaches the whole object: leave keys out, or share a copy with mode: Copy'
            - rule: self.mode == 'Reference' || !has(self.referrers)
              message: 'referrers needs mode: Reference'
            - rule: self.resource == 'hostnames' || !(has(self.paths) || has(self.name) && self.name.startsWith('*'))
              message: 'paths, and a wildcard in name, need resource: hostnames'
            - rule: '!has(self.paths) || size(self.paths) > 0'
              message: 'paths is empty: list the paths to lend, or leave it out to lend the whole host'
            - rule: self.mode == 'Connect' || !has(self.ports)
              message: 'ports needs mode: Connect'
            - rule: self.mode != 'Connect' || (self.resource == 'services' && has(self.name))
              message: 'mode Connect is for one Service: set resource: services, and give its name'
            - rule: self.mode != 'Connect' || self.onSourceMissing == 'Delete'
              message: 'nothing stays open without its Service: leave onSourceMissing out'
            - rule: '!has(self.ports) || size(self.ports) > 0'
              message: 'ports is empty: list the Service''s ports to open, or leave it out to open them all'
            - rule: '!has(self.referrers) || size(self.referrers) > 0'
              message: 'referrers is empty: list the resources that may refer to it, or leave it out'
            - rule: '!has(self.keys) || size(self.keys) > 0'
              message: 'keys is empty: list the keys to share, or leave it out to share them all'
            - rule: '!has(self.copyLabels) || self.copyLabels.all(key, !key.startsWith(''hedgerow.dev/''))'
              message: copyLabels cannot name hedgerow.dev/ labels, which Hedgerow sets itself
            - rule: '!has(self.copyAnnotations) || self.copyAnnotations.all(key, !key.startsWith(''hedgerow.dev/''))'
              message: copyAnnotations cannot name hedgerow.dev/ annotations, which Hedgerow sets itself
            - rule: '!has(self.copyAnnotations) || !(''kubectl.kubernetes.io/last-applied-configuration'' in self.copyAnnotations)'
              message: copyAnnotations cannot name kubectl.kubernetes.io/last-applied-configuration, which holds
                the whole source
            description: What is shared, and to whom.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: An owner's consent that other namespaces may have a copy of, refer to, or connect to an object
          in this one.
