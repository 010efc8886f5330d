# Written by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: argoprojects.hedgerow.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: hedgerow.dev
  scope: Namespaced
  names:
    kind: ArgoProject
    listKind: ArgoProjectList
    plural: argoprojects
    singular: argoproject
    categories:
    - hedgerow
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Sources
      type: integer
      jsonPath: .status.sourceNamespaces.listed
    - name: Destinations
      type: integer
      jsonPath: .status.destinations.listed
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
              sourceNamespaces:
                type: object
                required:
                - listed
                - withheld
                properties:
                  listed:
                    type: integer
                    description: Namespaces on the AppProject's list.
                  withheld:
                    type: integer
                    description: Namespaces that match but are not on it.
                  matches:
                    type: array
                    maxItems: 100
                    items:
                      type: object
                      required:
                      - namespace
                      - matchedBy
                      properties:
                        namespace:
                          type: string
                          maxLength: 63
                          description: A namespace that matches.
                        matchedBy:
                          type: string
                          maxLength: 256
                          description: The field that it matches, and how.
                        withheld:
                          type: string
                          maxLength: 256
                          description: Why it is not listed, if it is not.
                    description: The first matches, withheld ones first.
                description: Which namespaces match sourceNamespaces, and why.
              destinations:
                type: object
                required:
                - listed
                - withheld
                properties:
                  listed:
                    type: integer
                    description: Namespaces on the AppProject's list.
                  withheld:
                    type: integer
                    description: Namespaces that match but are not on it.
                  matches:
                    type: array
                    maxItems: 100
                    items:
                      type: object
                      required:
                      - namespace
                      - matchedBy
                      properties:
                        namespace:
                          type: string
                          maxLength: 63
                          description: A namespace that matches.
                        matchedBy:
                          type: string
                          maxLength: 256
                          description: The field that it matches, and how.
                        withheld:
                          type: string
                          maxLength: 256
                          description: Why it is not listed, if it is not.
                    description: The first matches, withheld ones first.
                description: Which namespaces match destinations, and why.
            description: Ready while the AppProject agrees.
            default:
              observedGeneration: -1
          spec:
            type: object
            properties:
              sourceNamespaces:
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
                description: 'Where the project''s Applications may live. Left out: not managed.'
              destinations:
                type: array
                maxItems: 32
                items:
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
                                - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values)
                                    > 0)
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
                          description: Namespaces left out. A grant also leaves out all below them, unless it names
                            those.
                        allowUnprotectedLabels:
                          type: boolean
                          description: Accept that whoever can label a namespace can make it match the selector.
                      description: Namespaces of this cluster that Applications may deploy to.
                    serviceAccount:
                      type: string
                      maxLength: 317
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?:)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      description: NAMESPACE:NAME, or a NAME in each destination, that Argo CD impersonates there.
                description: 'Where they may deploy. The first match names the account. Left out: not managed.'
              extraSourceNamespaces:
                type: array
                maxItems: 64
                items:
                  type: string
                  maxLength: 253
                description: Kept as written, after the matches.
              extraDestinations:
                type: array
                maxItems: 64
                items:
                  type: object
                  properties:
                    server:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                    name:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                    namespace:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                description: Kept as written, after the matches.
              extraDestinationServiceAccounts:
                type: array
                maxItems: 64
                items:
                  type: object
                  required:
                  - server
                  - defaultServiceAccount
                  properties:
                    server:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                    namespace:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                    defaultServiceAccount:
                      type: string
                      maxLength: 253
                      description: As in an AppProject.
                description: Kept as written, after the matches.
            x-kubernetes-validations:
            - rule: has(self.sourceNamespaces) || !has(self.extraSourceNamespaces) || size(self.extraSourceNamespaces)
                == 0
              message: 'extraSourceNamespaces needs sourceNamespaces, or that list is not managed; sourceNamespaces:
                {} matches no namespace'
            - rule: has(self.destinations) || !has(self.extraDestinations) || size(self.extraDestinations) == 0
              message: 'extraDestinations needs destinations, or that list is not managed; destinations: [] matches
                no namespace'
            description: Which namespaces belong to the project.
            default: {}
          apiVersion:
            type: string
            description: The version of this schema.
          kind:
            type: string
            description: The kind of this object.
        description: Keeps the namespace lists of the AppProject of the same name equal to the namespaces that match.
