# Tekton: tektoncd/pipeline at 3ee1745a, and tektoncd/triggers at 08890297.
groups: [tekton.dev, resolution.tekton.dev, triggers.tekton.dev]
severity: medium
parts:
  pipelines:
    resources: [pipelines.tekton.dev, pipelineruns.tekton.dev, tasks.tekton.dev, taskruns.tekton.dev]
    references:
    - &resolved
      path: "spec..taskRef[resolver=cluster]"
      resource: tasks.tekton.dev
      group: tekton.dev
      kindPath: "params[name=kind].value"
      namePath: "params[name=name].value"
      namespacePath: "params[name=namespace].value"
    - {<<: *resolved, path: "spec..pipelineRef[resolver=cluster]", resource: pipelines.tekton.dev}
    - {<<: *resolved, path: "spec..steps[*].ref[resolver=cluster]", resource: stepactions.tekton.dev}
    # Unless it names a token, older releases send their own to that server. No path can ask for a missing parameter.
    forbidden: ["spec..taskRef[resolver=git].params[name=serverURL]", "spec..pipelineRef[resolver=git].params[name=serverURL]"]
  requests:  # the controller writes one for each reference, also for those in a Pipeline that came from Git
    resources: [resolutionrequests.resolution.tekton.dev]
    references: [{<<: *resolved, path: spec}]
  keys:
    resources: [verificationpolicies.tekton.dev]
    references: [{path: "spec.authorities[*].key.secretRef", resource: secrets}]
delegated:
- resources: [eventlisteners.triggers.tekton.dev]  # its own account must be allowed to read the Triggers there
  namespaces: ["spec..namespaceSelector.matchNames[*]"]
dismissed:
  "*erviceAccountName": Runs Pods in the object's own namespace.
