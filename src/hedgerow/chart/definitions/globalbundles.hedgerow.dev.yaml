# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: globalbundles.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: GlobalBundle
    listKind: GlobalBundleList
    plural: globalbundles
    singular: globalbundle
    categories:
    - hedgerow-cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Certificates
      type: integer
      jsonPath: .status.certificateCount
    - name: Earliest-Expiry
      type: string
      jsonPath: .status.earliestExpiry
    - name: Targets
      type: integer
      jsonPath: .status.counts.placed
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
              certificateCount:
                type: integer
                description: Certificates in the bundle.
              earliestExpiry:
                type: string
                maxLength: 64
                description: When the first of them expires.
              notices:
                type: array
                maxItems: 20
                items:
                  type: object
                  required:
                  - subject
                  - sha256
                  - state
                  - time
                  properties:
                    subject:
                      type: string
                      maxLength: 256
                      description: The certificate's subject.
                    sha256:
                      type: string
                      maxLength: 64
                      description: The hash of its DER.
                    state:
                      type: string
                      enum:
                      - DroppedExpired
                      - DroppedNonCA
                      - Expired
                      - Expiring
                      - NotInClusterTrustBundle
                      - NotInKeyStores
                      - Retained
                      description: Why it is listed.
                    time:
                      type: string
                      maxLength: 64
                      description: When it expires; if Retained, when it is dropped.
                    cause:
                      type: string
                      maxLength: 256
                      description: Why a key store or the ClusterTrustBundle lacks it.
                description: Certificates that expire soon, are left out or are retained.
              noticeCount:
                type: integer
                description: How many notices there are, listed or not.
              defaultCAVersion:
                type: string
                maxLength: 64
                description: The release of the public roots, if used.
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
            description: What the bundle holds, and what became of its targets.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - sources
            properties:
              filterExpired:
                type: boolean
                description: Drop each certificate when it expires.
              filterNonCA:
                type: boolean
                description: Drop certificates that are not marked as a CA.
              retainRemovedFor:
                type: string
                maxLength: 40
                pattern: ^(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})$
                description: How long a certificate stays after it left the sources, such as 24h.
                default: 0s
              sources:
                type: array
                minItems: 1
                maxItems: 100
                items:
                  type: object
                  properties:
                    configMap:
                      type: object
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: The object's name.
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
                                - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values)
                                    > 0)
                                  message: In and NotIn need values; Exists and DoesNotExist take none
                              description: Requirements that must all hold.
                          description: All objects with these labels, at most 256.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          description: The key that holds certificates.
                        includeAllKeys:
                          type: boolean
                          description: Every key holds certificates.
                        optional:
                          type: boolean
                          description: If it is missing, go on without it.
                      x-kubernetes-validations:
                      - rule: '[has(self.name), has(self.selector)].filter(it, it).size() == 1'
                        message: give exactly one of name, selector
                      - rule: has(self.key) != (has(self.includeAllKeys) && self.includeAllKeys)
                        message: 'give either key or includeAllKeys: true'
                      description: Certificates in ConfigMaps.
                    secret:
                      type: object
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: The object's name.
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
                                - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values)
                                    > 0)
                                  message: In and NotIn need values; Exists and DoesNotExist take none
                              description: Requirements that must all hold.
                          description: All objects with these labels, at most 256.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                          description: The key that holds certificates.
                        includeAllKeys:
                          type: boolean
                          description: Every key holds certificates.
                        optional:
                          type: boolean
                          description: If it is missing, go on without it.
                      x-kubernetes-validations:
                      - rule: '[has(self.name), has(self.selector)].filter(it, it).size() == 1'
                        message: give exactly one of name, selector
                      - rule: has(self.key) != (has(self.includeAllKeys) && self.includeAllKeys)
                        message: 'give either key or includeAllKeys: true'
                      description: Certificates in Secrets.
                    inLine:
                      type: string
                      minLength: 1
                      maxLength: 1048576
                      description: Certificates as text.
                    useDefaultCAs:
                      type: boolean
                      description: The public roots that Hedgerow ships with.
                    optional:
                      type: boolean
                      description: If it is missing, go on without it.
                    clusterTrustBundle:
                      type: object
                      properties:
                        name:
                          type: string
                          maxLength: 825
                          pattern: ^[a-z0-9][-.:a-z0-9]*$
                          description: The object's whole name.
                        signerName:
                          type: string
                          maxLength: 571
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+/[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          description: All of this signer's that Hedgerow did not write, at most 256.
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
                                - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values)
                                    > 0)
                                  message: In and NotIn need values; Exists and DoesNotExist take none
                              description: Requirements that must all hold.
                          description: Only those of the signer's with these labels.
                        optional:
                          type: boolean
                          description: If it is missing, go on without it.
                      x-kubernetes-validations:
                      - rule: '[has(self.name), has(self.signerName)].filter(it, it).size() == 1'
                        message: give exactly one of name, signerName
                      - rule: '!has(self.selector) || has(self.signerName)'
                        message: 'a selector chooses among one signer''s: give signerName'
                      description: Certificates in ClusterTrustBundles. Needs the chart's trust.clusterTrustBundles.sources.
                  x-kubernetes-validations:
                  - rule: '[has(self.configMap), has(self.secret), has(self.inLine), has(self.useDefaultCAs), has(self.clusterTrustBundle)].filter(it,
                      it).size() == 1'
                    message: give exactly one of configMap, secret, inLine, useDefaultCAs, clusterTrustBundle
                description: Read in the chart's trust.namespace.
              target:
                type: object
                properties:
                  configMap:
                    type: object
                    required:
                    - key
                    properties:
                      key:
                        type: string
                        maxLength: 253
                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                        description: The key for the PEM bundle.
                      name:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: 'Left out: the bundle''s name.'
                      metadata:
                        type: object
                        properties:
                          labels:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            description: Labels for the target.
                          annotations:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 262144
                            description: Annotations for the target.
                        description: Added to the target.
                    description: Write a ConfigMap.
                  secret:
                    type: object
                    required:
                    - key
                    properties:
                      key:
                        type: string
                        maxLength: 253
                        pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                        description: The key for the PEM bundle.
                      name:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: 'Left out: the bundle''s name.'
                      metadata:
                        type: object
                        properties:
                          labels:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            description: Labels for the target.
                          annotations:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 262144
                            description: Annotations for the target.
                        description: Added to the target.
                    description: Write a Secret. Needs the chart's trust.secretTargets.
                  additionalFormats:
                    type: object
                    properties:
                      jks:
                        type: object
                        required:
                        - key
                        properties:
                          key:
                            type: string
                            maxLength: 253
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            description: The key for the JKS store.
                          password:
                            type: string
                            minLength: 1
                            maxLength: 128
                            description: Its password, which is no secret.
                            default: changeit
                        description: A Java key store.
                      pkcs12:
                        type: object
                        required:
                        - key
                        properties:
                          key:
                            type: string
                            maxLength: 253
                            pattern: ^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$
                            description: The key for the PKCS#12 store.
                          password:
                            type: string
                            maxLength: 128
                            description: 'Its password, which is no secret. Empty: no encryption and no MAC.'
                          profile:
                            type: string
                            enum:
                            - LegacyDES
                            - LegacyRC2
                            - Modern2023
                            description: 'The algorithms used with a password. Left out: LegacyDES.'
                        description: A PKCS#12 store that Java trusts.
                    x-kubernetes-validations:
                    - rule: has(self.jks) || has(self.pkcs12)
                      message: give jks, pkcs12 or both
                    description: Binary stores beside the PEM bundle.
                  clusterTrustBundle:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: 'Left out: the bundle''s name. A signer''s prefix is put before it.'
                      signerName:
                        type: string
                        maxLength: 571
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+/[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        description: 'One of the chart''s trust.clusterTrustBundles.signerNames. Left out: no signer.'
                      metadata:
                        type: object
                        properties:
                          labels:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            description: Labels for the target.
                          annotations:
                            type: object
                            maxProperties: 64
                            additionalProperties:
                              type: string
                              maxLength: 262144
                            description: Annotations for the target.
                        description: Added to the target.
                    description: Write one ClusterTrustBundle. Needs the chart's trust.clusterTrustBundles.targets.
                  namespaceSelector:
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
                    description: 'Where it is written, by any label. Left out: everywhere.'
                x-kubernetes-validations:
                - rule: has(self.configMap) || has(self.secret) || has(self.clusterTrustBundle)
                  message: give at least one of configMap, secret and clusterTrustBundle
                description: 'Left out: nothing is written, and anyone may include it.'
            description: Which certificates go where.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: A cluster-wide trust bundle, written into many namespaces or included by NamespacedBundles.
