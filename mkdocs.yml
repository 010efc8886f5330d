# `make site` builds the manual into dist/site, with Zensical.
site_name: Hedgerow
site_description: Nothing crosses a namespace boundary unless both sides agreed.
site_dir: dist/site
theme:
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer, search.highlight]
markdown_extensions:
- pymdownx.superfences
- tables
- toc: {permalink: true}
nav:
- README.md
- Start: [start/quickstart.md, start/tutorial.md, start/concepts.md, start/comparison.md]
- Tenants:
  - tenants/sharing.md
  - tenants/offers.md
  - tenants/workloads.md
  - tenants/tree.md
  - tenants/traffic.md
  - tenants/hostnames.md
  - tenants/trust.md
  - tenants/deploy.md
  - tenants/installs.md
  - tenants/helm.md
  - tenants/rollouts.md
  - tenants/stand-ins.md
  - tenants/authors.md
- Admins:
  - admins/setup.md
  - admins/checklist.md
  - admins/teams.md
  - admins/cluster-resources.md
  - admins/argocd.md
  - admins/references.md
  - admins/operations.md
  - admins/limits.md
  - admins/scope.md
  - admins/security.md
  - admins/migration.md
- Inspect: [inspect/audit.md, inspect/why-diff-map.md, inspect/who.md, inspect/repositories.md]
- troubleshooting.md
- Reference:
  - reference/api.md
  - Kinds:
    - reference/kinds/export.md
    - reference/kinds/sharingreview.md
    - reference/kinds/clusterexport.md
    - reference/kinds/subnamespace.md
    - reference/kinds/treequota.md
    - reference/kinds/bundles.md
    - reference/kinds/scopedinstall.md
    - reference/kinds/argoproject.md
    - reference/kinds/referencepolicy.md
  - reference/values.md
  - reference/cli.md
  - reference/json.md
  - reference/annotations.md
  - reference/metrics.md
  - reference/presets.md
  - reference/effects.md
  - reference/security-rules.md
  - reference/operator-permissions.md
  - reference/operator-rules.md
  - reference/limit-rules.md
  - reference/repository-rules.md
  - reference/inspect-rules.md
  - reference/audit-rules.md
  - reference/who-routes.md
  - reference/convert-rules.md
  - reference/compatibility.md
  - reference/benchmarks.md
- Development: [development/architecture.md, development/lab.md, development/faults.md]
