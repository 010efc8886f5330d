- refused: spec.pipelineRef
  object:
    apiVersion: tekton.dev/v1
    kind: PipelineRun
    spec:
      pipelineRef:
        resolver: cluster
        params: [{name: kind, value: pipeline}, {name: name, value: build}, {name: namespace, value: theirs}]
- refused: spec.finally[0].taskRef
  object:
    apiVersion: tekton.dev/v1
    kind: Pipeline
    spec: {finally: [{taskRef: {resolver: cluster, params: [{name: name, value: notify}, {name: namespace, value: theirs}]}}]}
- object:
    apiVersion: tekton.dev/v1
    kind: Pipeline
    spec:
      tasks:
      - {taskRef: {name: deploy}, params: [{name: namespace, value: theirs}]}
      - taskRef: {resolver: cluster, params: [{name: name, value: build}, {name: namespace, value: ours}]}
      - taskRef: {resolver: git, params: [{name: url, value: "https://git.example.com/tasks"}]}
- object:
    apiVersion: tekton.dev/v1
    kind: Pipeline
    spec:
      tasks:
      - taskRef: {resolver: cluster, params: [{name: name, value: build}, {name: namespace, value: $(context.pipelineRun.namespace)}]}
- refused: spec
  object:
    apiVersion: resolution.tekton.dev/v1beta1
    kind: ResolutionRequest
    spec: {params: [{name: kind, value: task}, {name: name, value: build}, {name: namespace, value: theirs}]}
- refused: spec.authorities[0].key.secretRef
  object:
    apiVersion: tekton.dev/v1alpha1
    kind: VerificationPolicy
    spec: {authorities: [{key: {secretRef: {name: key, namespace: theirs}}}]}
- advisories: [CVE-2026-40161]
  refused: spec.taskRef.params[0]
  object:
    apiVersion: tekton.dev/v1
    kind: TaskRun
    spec: {taskRef: {resolver: git, params: [{name: serverURL, value: "https://git.example.com"}]}}
