# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: referencepolicies.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: ReferencePolicy
    listKind: ReferencePolicyList
    plural: referencepolicies
    singular: referencepolicy
    categories:
    - hedgerow-cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Action
      type: string
      jsonPath: .spec.action
    - name: Violations
      type: integer
      jsonPath: .status.violationCount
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
              violationCount:
                type: integer
                description: Stored objects that break the policy, listed or not.
              violations:
                type: array
                maxItems: 20
                items:
                  type: object
                  required:
                  - resource
                  - namespace
                  - name
                  - message
                  properties:
                    resource:
                      type: string
                      maxLength: 253
                      description: The object's resource.
                    namespace:
                      type: string
                      maxLength: 63
                      description: Its namespace.
                    name:
                      type: string
                      maxLength: 253
                      description: Its name.
                    message:
                      type: string
                      maxLength: 4096
                      description: Each offending path, and its fix.
                description: The first of them.
              unread:
                type: array
                maxItems: 20
                items:
                  type: string
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Resources whose stored objects Hedgerow may not list.
            description: Whether it is in force, and what breaks it.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              resources:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                  pattern: ^(\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: Namespaced custom resources, as PLURAL.GROUP or *.GROUP. For annotations, some built-in.
              crdSelector:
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
                description: Also the resources whose CRDs have these labels.
              action:
                type: string
                enum:
                - Audit
                - Deny
                - Warn
                description: What admission does with a violation. All are reported.
                default: Deny
              exemptNamespaces:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                description: Objects there are not checked.
              references:
                type: array
                maxItems: 64
                items:
                  type: object
                  required:
                  - path
                  properties:
                    path:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                      description: Holds a name and a namespace, or is text that has both. [*] is each item.
                    resource:
                      type: string
                      maxLength: 253
                      pattern: ^(\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: 'What it refers to, unless it names a kind; *.GROUP if any of those. Left out:
                        the object''s own resource.'
                    kindPath:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                      description: Where the reference names its kind, such as kind.
                    group:
                      type: string
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: 'With kindPath: the kind''s API group. Left out: as the reference says.'
                    namePath:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                      description: 'Where the reference has the name. Left out: name.'
                    namespacePath:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                      description: 'Where it has the namespace. Left out: namespace.'
                    format:
                      type: string
                      enum:
                      - APIPath
                      - DNS
                      - Dash
                      - Dot
                      - Slash
                      description: 'For text. Slash, the default: NAMESPACE/NAME. Dash: NAMESPACE-NAME@kubernetescrd.
                        Dot: NAME.NAMESPACE. DNS: NAME.NAMESPACE.svc. APIPath: /api/v1/namespaces/NAMESPACE/pods.'
                    writes:
                      type: boolean
                      description: The operator writes through it, so a consent counts only if it names the referring
                        resource.
                description: Each needs an Export with mode Reference to name another namespace.
              namespaces:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 256
                  pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                description: Names, selectors or switches. Any but its own namespace or one below needs consent.
              serviceAccounts:
                type: array
                maxItems: 64
                items:
                  type: object
                  required:
                  - path
                  properties:
                    path:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                      description: Holds the name of a ServiceAccount.
                    required:
                      type: boolean
                      description: Refuse an object that names none.
                    namespacePath:
                      type: string
                      maxLength: 256
                      pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]){0,11}$
                      description: Holds another namespace in which that name may be looked up.
                description: The writer must hold all that each does, or may impersonate it.
              forbidden:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 256
                  pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                description: Paths that only a ClusterExport lets an object set.
              required:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 256
                  pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                description: Paths that must be set.
              localNames:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 256
                  pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                description: Each must be a bare name, not NAMESPACE/NAME.
              ownerIds:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 256
                  pattern: ^[A-Za-z_$][A-Za-z0-9_$-]*(\.\.?\*?[A-Za-z_$][A-Za-z0-9_$-]*|\["[A-Za-z0-9_./$-]+"\]|\["[a-z0-9_./-]+"i\]|\[\*\]|\[[A-Za-z0-9_./-]*=[A-Za-z0-9_.*@$/:-]*\]){0,11}$
                description: Each must be at or under the ID of a stand-in here.
            x-kubernetes-validations:
            - rule: (has(self.resources) && size(self.resources) > 0) || has(self.crdSelector)
              message: give resources, a crdSelector or both
            description: Which resources, and which of their fields.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Lists the fields in which another operator's objects name namespaces and accounts, so that
          each needs consent.
