- refused: spec.template.spec.networks[0].multus.networkName
  object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    spec: {template: {spec: {networks: [{name: vlan, multus: {networkName: theirs/vlan}}]}}}
- object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    spec:
      dataVolumeTemplates: [{spec: {source: {pvc: {name: golden, namespace: theirs}}}}]
      template: {spec: {networks: [{name: default, pod: {}}, {name: vlan, multus: {networkName: ours/vlan}}]}}
