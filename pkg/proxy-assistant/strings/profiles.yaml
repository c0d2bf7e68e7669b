proxyAssistant:
  overview:
    title: Proxy Overview
    scope: The proxy settings of each cluster. Verify checks whether they reached the nodes.
    refresh: Refresh
    loading: Reading the clusters…
    export: Export CSV
    search: Search names, proxies and NO_PROXY
    noRows: No cluster matches.
    unread: Could not read the clusters.
    list: "NO_PROXY:"
    emptyList: empty
    disconnected: Disconnected
    common: "Most common ({count, plural, one {# cluster} other {# clusters}})"
    finding: "{severity, select, error {Error} warning {Warning} other {Hint}}{more, plural, =0 {} other { (+#)}}:"
    failed:
      provisioning: Could not read the provisioning clusters, so this list may be incomplete or wrong.
      management: Could not read the management clusters, so the values of imported and hosted clusters are not known.
      profiles: Could not read the profiles, so no cluster is compared with its profile.
    server:
      label: Rancher server
      workloads: Rancher and Fleet pods
      details: Show details
      loading: Reading…
      denied: Not known. This needs access to the local cluster.
      not-found: Not known. No Deployment in the local cluster shows its values.
      failed: Not known.
    status:
      none: No proxy
      hidden: From a Secret or ConfigMap
      unknown: Not known
    column:
      name: Cluster
      state: State
      proxy: Proxy
      profile: Profile
      difference: Difference from Most Common
      finding: Worst Finding
      delivery: Delivery
    profile:
      none: No profile
      drift: Differs from its profile.
      notCompared: Not compared
      unusual: "No profile. Differs from the most common: {difference}"
    passwords:
      title: Passwords
      label: "Password {label}"
      use: "{label}: {server, select, true {{clusters, plural, =0 {the Rancher server} one {# cluster and the Rancher server} other {# clusters and the Rancher server}}} other {{clusters, plural, one {# cluster} other {# clusters}}}}"
      more: "{count} more are in the filter menu."
    select:
      one: "Select {name}"
      all: "Select all {count, number}"
    verify:
      start: "Verify {count, plural, one {# cluster} other {# clusters}}"
      cancel: Cancel
      running: "Verified {done, number} of {total, number}"
      finished: "Verified {total, plural, one {# cluster} other {# clusters}}."
      cancelled: "Cancelled after {done, number} of {total, number}."
      notYet: Not verified
      failed: Could not verify
      at: "Verified at {time}"
    filter:
      label: Clusters to show
      all: All clusters
      findings: With errors or warnings
      differs: With different values
      unconfirmed: Verified, and not in sync
      disconnected: Disconnected
      credentials: With credentials
      direct: Without a proxy
      by:
        profile: With this profile
        proxy: Using this proxy
        password: Using this password
    group:
      label: Grouping
      none: Not grouped
      proxy: Group by proxy
      profile: Group by profile
      difference: Group by difference
      same: No difference
