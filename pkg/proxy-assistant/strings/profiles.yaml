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
  profiles:
    title: Proxy Profiles
    scope: A profile is the proxy of one site. The cluster form offers it, and the overview shows which clusters differ from it.
    loading: Reading the profiles…
    unread: Could not read the profiles.
    none: There are no profiles yet. Clusters work without one.
    noneVisible: There are no profiles that you can read. An administrator can create one.
    assigned: "Profile: {name}"
    notUsed: This profile is not used.
    create: Create
    createTitle: New profile
    edit: Edit
    editTitle: "Edit {name}"
    download: Download
    downloadAll: Download manifests
    review: Review
    save: Save
    back: Back
    cancel: Cancel
    yaml: Profile as YAML
    count: "{count, plural, one {# cluster} other {# clusters}}"
    account: "User {username}"
    accountWithSecret: "User {username}, with the password in the Secret {secret}"
    fixFirst: Fix the errors above before saving.
    taken: A profile with this name already exists. Choose another name.
    changed: Someone else changed or deleted this profile, so yours was not saved. The review now shows their version. Save again to replace it.
    managed: "{tool} manages this profile, and may undo your change. Change it at its source instead."
    effect: Saving changes no cluster. Clusters that differ from this profile get a warning.
    secretEffect: "The password is written to the Secret {secret}. Clusters keep their current password until you roll out the new one."
    before: Now
    after: After saving
    afterHelp: "It is stored in the ConfigMap {configMap}, in the namespace {namespace} of the local cluster."
    setup: Also created
    setupHelp: A namespace, and the right for every signed-in user to read its ConfigMaps. They cannot read its Secrets.
    saved: "Saved the profile {name}."
    column:
      name: Name
      proxy: Proxy
      noProxy: NO_PROXY
      clusters: Clusters
      actions: Actions
    scopes:
      chosen: Only clusters that choose it
      labels: Also clusters with these labels
      all: All clusters
    field:
      name: Name
      nameExample: dc1
      newPassword: New password (optional)
      passwordSecret: Secret name
      noProxy: Hosts, domains and CIDRs
      passwordHelp: The password is kept in a Secret. Users who cannot read that Secret type the password when they create a cluster.
      noProxyHelp: Hosts and networks of this site that are reached without the proxy. Each cluster's own CIDRs and names are added for it.
      nodeNetworks: Node networks
      nodeNetworksExample: 172.20.8.0/22
      scope: Clusters that have this profile
      selector: Label selector
      selectorExample: site=dc1
      matching: "{count, plural, =0 {No cluster has} one {# cluster has} other {# clusters have}} these labels now."
    choice:
      label: Profile
      none: No profile
      matches: "{name} (matches this cluster)"
      unusable: "{name} (not available)"
      apply: "Apply {name}"
      applied: "Applied the profile {name}."
      typePassword: "Type the password of {username} below."
      keptPassword: The current password is kept.
      notice: Check the proxy.
      show: Show the Proxy tab
    delete:
      button: Delete
      title: "Delete {name}?"
      effect: "This deletes the ConfigMap {configMap}. Clusters keep their values. Those that chose this profile get a warning."
      secretStays: "The Secret {secret} is not deleted."
      changed: Someone else changed this profile, so it was not deleted. Choose Cancel to see their version.
      done: "Deleted the profile {name}."
