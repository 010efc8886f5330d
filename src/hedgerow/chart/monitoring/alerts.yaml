groups:
- name: hedgerow
  rules:
  - alert: HedgerowHasNoLeader
    expr: absent(hedgerow_leader == 1)
    for: 2m
    labels: {severity: critical}
    annotations: {summary: "Revocations do not take effect. See the operator's Pods and /readyz."}
  - alert: HedgerowIsUnguarded
    expr: hedgerow_guards_missing > 0 or hedgerow_isolation_waived == 1
    for: 2m
    labels: {severity: critical}
    annotations: {summary: "Tenants may be able to forge labels and copies. Reinstall the chart."}
  - alert: HedgerowCertificateExpires
    expr: hedgerow_webhook_certificate_expiry_timestamp_seconds - time() < 7 * 86400
    for: 10m
    labels: {severity: warning}
    annotations: {summary: "The webhook's certificate was not replaced. See the operator's log."}
  - alert: HedgerowCacheIsStale
    expr: hedgerow_cache_synced{resource=~"[a-z]+|.+(hedgerow.dev|k8s.io)", resource!~"referencegrants.+"} == 0
    for: 5m
    labels: {severity: warning}
    annotations: {summary: "Work that needs {{ $labels.resource }} waits."}
  - alert: HedgerowIsBehind
    expr: min_over_time(hedgerow_queue_depth[10m]) > 100
    labels: {severity: warning}
    annotations: {summary: "The queue {{ $labels.queue }} does not drain. Check CPU and the API server."}
  - alert: HedgerowCannotCheckWrites
    expr: rate(hedgerow_admissions_total{decision="failed"}[5m]) > 0
    for: 5m
    labels: {severity: warning}
    annotations: {summary: "Writes of {{ $labels.kind }} fail without a verdict."}
  - alert: HedgerowCopiesAreRefused
    expr: hedgerow_placements{reason="WriteRefused"} > 0
    for: 30m
    labels: {severity: warning}
    annotations: {summary: "A quota or policy blocks copies, or their deletion. See kubectl get hedgerow,hedgerow-cluster -A."}
  - alert: HedgerowReferenceLacksConsent
    expr: hedgerow_reference_violations > 0
    for: 15m
    labels: {severity: warning}
    annotations: {summary: "An object in {{ $labels.namespace }} breaks {{ $labels.policy }}. Run hedgerow audit."}
  - alert: HedgerowAuthorLostAccess
    expr: hedgerow_authors_unauthorized > 0
    for: 30m
    labels: {severity: info}
    annotations:
      summary: "A {{ $labels.kind }} in {{ $labels.namespace }} needs `hedgerow renew`, or deleting."
      runbook_url: docs/troubleshooting.md#a-consent-is-frozen
  - alert: HedgerowConsentExpires
    expr: hedgerow_consents_expiring > 0
    labels: {severity: warning}
    annotations:
      summary: "What a {{ $labels.kind }} in {{ $labels.namespace }} gives or gets ends soon."
      runbook_url: docs/troubleshooting.md#a-consent-expires
  - alert: HedgerowRequestWaits
    expr: hedgerow_requests_waiting > 0
    for: 30m
    labels: {severity: info}
    annotations:
      summary: "Another namespace asks {{ $labels.namespace }} for something. Run `hedgerow requests`."
      runbook_url: docs/troubleshooting.md#a-request-waits
  - alert: HedgerowApprovalWaits
    expr: hedgerow_objects_not_ready{kind="ScopedInstall", reason="AwaitingApproval"} > 0
    for: 30m
    labels: {severity: info}
    annotations:
      summary: "An install in {{ $labels.namespace }} waits for an approval."
      runbook_url: docs/troubleshooting.md#an-approval-waits
  - alert: HedgerowInstallFailed
    expr: >-
      sum without (reason) (hedgerow_objects_not_ready{kind="ScopedInstall",
      reason!~"AwaitingApproval|Held|Progressing|Pending|Suspended|Terminating|ObserveOnly"}) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "An install in {{ $labels.namespace }} has failed."
      runbook_url: docs/troubleshooting.md#an-install-failed
  - alert: HedgerowBudgetIsFull
    expr: hedgerow_budgets_full > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "The budget of {{ $labels.namespace }} has none left of a resource."
      runbook_url: docs/troubleshooting.md#a-budget-is-full
  - alert: HedgerowBundleExpires
    expr: hedgerow_bundle_earliest_expiry_timestamp_seconds - time() < 14 * 86400
    labels: {severity: info}
    annotations: {summary: "A certificate in the bundle {{ $labels.name }} expires soon, or has."}
  - alert: HedgerowTenantNearsLimit
    expr: max by (tenant, limit) (hedgerow_tenant_usage / hedgerow_tenant_limit) > 0.9
    for: 30m
    labels: {severity: info}
    annotations: {summary: "{{ $labels.tenant }} uses over 90% of its {{ $labels.limit }}. See limits.overrides."}
  - alert: HedgerowIsSlow
    expr: rate(hedgerow_event_loop_lag_seconds_sum[5m]) > 0.5
    for: 15m
    labels: {severity: warning}
    annotations: {summary: "The operator is short of CPU. See hedgerow_tenant_cpu_seconds_total, and its CPU limit."}
