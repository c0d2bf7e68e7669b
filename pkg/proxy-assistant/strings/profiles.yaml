proxyAssistant:
  overview:
    title: Proxy Overview
    scope: The values that each cluster is set to. Open a cluster to see whether they reached its nodes.
    refresh: Refresh
    loading: Reading the cluster lists…
    export: Export CSV
    noRows: No cluster matches.
    unread: The clusters could not be read.
    "yes": "Yes"
    "no": "No"
    list: "NO_PROXY:"
    emptyList: empty
    common: "Most common ({count, plural, one {# cluster} other {# clusters}})"
    finding: "{severity, select, error {Error} warning {Warning} other {Hint}}{more, plural, =0 {} other { (+#)}}:"
    failed:
      provisioning: The provisioning clusters could not be read, so this list may be incomplete and its findings inexact.
      management: The management clusters could not be read, so the values of imported and hosted clusters are not known.
    server:
      label: Rancher server
      loading: Reading…
      denied: Not known. It takes an administrator, or access to the local cluster.
      not-found: Not known. No Deployment in the local cluster shows its values.
      failed: Not known.
    status:
      none: No proxy
      hidden: From a Secret or ConfigMap
      unknown: Not known
    column:
      name: Cluster
      proxy: Proxy
      credentials: Credentials
      finding: Worst Finding
      difference: Against the Most Common
    filter:
      label: Clusters to show
      all: All clusters
      findings: With errors or warnings
      differs: Unlike the most common
      credentials: With credentials
      direct: Without a proxy
      byProxy: Using this proxy
    group:
      label: Grouping
      none: Not grouped
      proxy: Group by proxy
      difference: Group by difference
      same: No difference
