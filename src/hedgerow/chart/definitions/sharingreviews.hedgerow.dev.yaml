# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sharingreviews.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Cluster
  names:
    kind: SharingReview
    listKind: SharingReviewList
    plural: sharingreviews
    singular: sharingreview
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
              offers:
                type: array
                maxItems: 20000
                items:
                  type: object
                  required:
                  - namespace
                  - from
                  - export
                  - resource
                  - mode
                  - state
                  properties:
                    namespace:
                      type: string
                      maxLength: 4096
                      description: Yours, which it is offered to.
                    from:
                      type: string
                      maxLength: 4096
                      description: The owner's namespace. Empty for a ClusterExport.
                    export:
                      type: string
                      maxLength: 4096
                      description: The name of the Export or the ClusterExport.
                    resource:
                      type: string
                      maxLength: 4096
                      description: What is offered.
                    names:
                      type: array
                      maxItems: 1000
                      items:
                        type: string
                        maxLength: 4096
                        description: One of them.
                      description: The objects or the hosts. Empty if a selector chooses them.
                    mode:
                      type: string
                      enum:
                      - Connect
                      - Copy
                      - Reference
                      description: As in the Export.
                    state:
                      type: string
                      enum:
                      - Accepted
                      - Frozen
                      - Offered
                      - Usable
                      description: 'Offered: it takes an Import. Usable: it takes none. Frozen: its author has lost
                        access.'
                    keys:
                      type: array
                      maxItems: 256
                      items:
                        type: string
                        maxLength: 4096
                        description: One of them.
                      description: 'The keys of a copy. Empty: all.'
                    ports:
                      type: array
                      maxItems: 64
                      items:
                        type: integer
                      description: 'The ports of a Service. Empty: all.'
                    paths:
                      type: array
                      maxItems: 16
                      items:
                        type: string
                        maxLength: 4096
                        description: One of them.
                      description: 'The paths of a host. Empty: all.'
                    referrers:
                      type: array
                      maxItems: 16
                      items:
                        type: string
                        maxLength: 4096
                        description: One of them.
                      description: The resources that may refer to it.
                    expiresAt:
                      type: string
                      maxLength: 4096
                      description: When the offer ends.
                    description:
                      type: string
                      maxLength: 4096
                      description: From the Export.
                    contact:
                      type: string
                      maxLength: 4096
                      description: From the Export.
                description: What is offered to your namespaces.
              requests:
                type: array
                maxItems: 20000
                items:
                  type: object
                  required:
                  - namespace
                  - from
                  - import
                  - since
                  - resource
                  - mode
                  properties:
                    namespace:
                      type: string
                      maxLength: 4096
                      description: Yours, which is asked.
                    from:
                      type: string
                      maxLength: 4096
                      description: The namespace that asks.
                    import:
                      type: string
                      maxLength: 4096
                      description: The name of its Import.
                    author:
                      type: string
                      maxLength: 4096
                      description: Who wrote that.
                    since:
                      type: string
                      maxLength: 4096
                      description: Since when it waits.
                    resource:
                      type: string
                      maxLength: 4096
                      description: What is asked for.
                    mode:
                      type: string
                      enum:
                      - Connect
                      - Copy
                      - Reference
                      description: The mode that an Export for it needs.
                    export:
                      type: string
                      maxLength: 4096
                      description: 'The name that the Export needs. Empty: any.'
                    name:
                      type: string
                      maxLength: 4096
                      description: 'With mode Reference: the object or the host.'
                    reason:
                      type: string
                      maxLength: 4096
                      description: From the Import.
                    endedBy:
                      type: string
                      maxLength: 4096
                      description: 'If that namespace had it before: who or what ended that.'
                description: The Imports that wait on them.
              history:
                type: object
                properties:
                  asOf:
                    type: string
                    maxLength: 4096
                    description: Later changes may not be stored yet.
                  holders:
                    type: array
                    maxItems: 20000
                    items:
                      type: object
                      required:
                      - receiver
                      - way
                      - since
                      properties:
                        receiver:
                          type: string
                          maxLength: 4096
                          description: A namespace, or * for those that `terms` describes.
                        way:
                          type: string
                          enum:
                          - connection
                          - copy
                          - inherited
                          - reference
                          description: How it had the object.
                        export:
                          type: string
                          maxLength: 4096
                          description: The Export's name.
                        terms:
                          type: string
                          maxLength: 4096
                          description: The keys, ports, paths or referrers that it was narrowed to.
                        since:
                          type: string
                          maxLength: 4096
                          description: When it began.
                        grantedBy:
                          type: string
                          maxLength: 4096
                          description: Who added this receiver to the Export, or last changed what that shares.
                        acceptedBy:
                          type: string
                          maxLength: 4096
                          description: The author of the Import.
                        until:
                          type: string
                          maxLength: 4096
                          description: 'When it ended. Empty: it has not.'
                        endedBy:
                          type: string
                          maxLength: 4096
                          description: Who or what ended it.
                    description: Latest first.
                  rotations:
                    type: array
                    maxItems: 20000
                    items:
                      type: object
                      required:
                      - at
                      properties:
                        at:
                          type: string
                          maxLength: 4096
                          description: When the operator saw new content.
                        uncertain:
                          type: boolean
                          description: It was written during a gap, perhaps only its metadata.
                    description: Of an object that has copies. Latest first.
                  gaps:
                    type: array
                    maxItems: 20000
                    items:
                      type: object
                      required:
                      - until
                      properties:
                        since:
                          type: string
                          maxLength: 4096
                          description: 'When it began. Empty: nothing is known of the time before its end.'
                        until:
                          type: string
                          maxLength: 4096
                          description: When it ended.
                    description: Times in which changes may be missing or dated late.
                  dropped:
                    type: integer
                    description: How many entries the namespace's record has dropped, about any object.
                  droppedUntil:
                    type: string
                    maxLength: 4096
                    description: The time of the latest of those.
                  withheld:
                    type: boolean
                    description: There are entries that you may not see.
                description: Of the object.
              leftOut:
                type: integer
                description: How many rows, at least, are past a limit.
            description: The answer.
            default:
              observedGeneration: -1
          spec:
            type: object
            required:
            - show
            properties:
              show:
                type: string
                enum:
                - History
                - Offers
                - Requests
                description: What to answer.
              namespace:
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                description: 'Only this namespace. Left out: all of yours.'
              subtree:
                type: boolean
                description: And those of yours below it.
              resource:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                description: 'For History: the shared object''s resource.'
              name:
                type: string
                maxLength: 253
                description: 'For History: its name.'
            x-kubernetes-validations:
            - rule: self.show != 'History' || (has(self.__namespace__) && has(self.resource) && has(self.name))
              message: History needs namespace, resource and name
            description: The question.
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Asks for your offers, requests or history. Anyone may create one, but only as a dry run, whose
          reply answers.
