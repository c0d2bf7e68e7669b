proxyAssistant:
  tab: Proxy

  ui:
    download: "Download {file}"
    copy: Copy
    copied: Copied
    failed: The browser refused to copy. Select the text instead.
    show: Show
    hide: Hide
    fault: This part of Proxy Assistant failed, so it is checking nothing. The rest of the page still works. Reload to try again; the browser console has the details.

  findings:
    error: "Error:"
    warning: "Warning:"
    hint: "Hint:"
    counts: "Proxy settings: {errors, plural, =0 {no errors} one {# error} other {# errors}}, {warnings, plural, =0 {no warnings} one {# warning} other {# warnings}}."

  address:
    title: Proxy server
    help: How nodes and agents reach Rancher and registries. Leave it empty if they need no proxy.
    placeholder: http://proxy.example.com:3128
    http: HTTP proxy
    httpUser: User name (optional)
    httpPassword: Password (optional)
    https: HTTPS proxy
    httpsUser: HTTPS user name (optional)
    httpsPassword: HTTPS password (optional)
    same: Use the same proxy for HTTPS
    showPassword: Show the password
    hidePassword: Hide the password
    references: "Set from a Secret or ConfigMap, so it cannot be checked or edited here: {names}."

  fill:
    from:
      text: Paste or load a configuration
      cluster: Copy from another cluster
    textLabel: Configuration text
    textPlaceholder: An env file, shell profile, systemd drop-in, PowerShell lines, registration command, cluster YAML or Helm values. Nothing is run, and nothing leaves the browser.
    read: Fill the form
    file: Read from a file
    filled: "Filled in {names}."
    extended: The list keeps the entries that it had.
    undo: Undo
    noVariables: This text sets no proxy variable, such as HTTP_PROXY, HTTPS_PROXY or NO_PROXY.
    severalClusters: "This text describes {count} clusters. Keep only the one to copy from."
    failed: The text could not be read, because part of the extension did not load. Check your connection to Rancher and try again.
    cluster: Cluster to copy from
    loading: Reading the clusters…
    listFailed: "The clusters could not be read. {reason}"
    noClusters: No other cluster that you can see has a proxy that can be copied.
    copied: "Copied the proxy of {name}."
    added: "Added for this cluster: {entries}."
    dropped: "Left out, as only that cluster needs them: {entries}."

  noProxy:
    title: Bypass list (NO_PROXY)
    entries: "{count, plural, one {# entry} other {# entries}}"
    none: The list is empty.
    add: Add an entry
    placeholder: A host, .domain or range; then Enter
    edit: "Edit {entry}"
    editing: Entry. Enter keeps the change and Escape drops it.
    remove: "Remove {entry}"
    emptyEntry: (empty)

  needed:
    title: Entries that this cluster needs
    covered: Covered
    missing: Missing
    optional: Optional
    add: Add
    addOne: "Add {entry}"
    addAll: "{count, plural, one {Add the needed entry} other {Add the # needed entries}}"

  stated:
    nodeRange: Node network
    nodeRangeExample: e.g. 192.168.10.0/24
    clusterCidr: Pod range
    clusterCidrExample: e.g. 10.244.0.0/16
    serviceCidr: Service range
    serviceCidrExample: e.g. 172.20.0.0/16
    windowsNodes: Check for Windows nodes too
    unreadable: "Not an address or a range, so it is not used yet: {text}"
    nodesUnknown: Only you know which network the nodes are on. If the list does not cover it, logs and shells fail.
    nodesLoading: Reading the nodes…
    nodesRead: "{count, plural, =0 {The cluster has no nodes yet.} one {Checked against the one node.} other {Checked against all # nodes.}}"
    nodesFailed: "The nodes could not be read, so their addresses are not checked. {reason}"

  serverUrl:
    title: Rancher server URL
    empty: The server-url setting is empty.
    unknown: The server-url setting could not be read, so it is not checked.
    route:
      proxy: Nodes reach it through the proxy.
      direct: Nodes reach it directly.
      mixed: The installer and the agents take different routes to it. See Routes below.
    editable: Edit the server-url setting
    forbidden: Ask a Rancher administrator, or someone with the Manage Settings role, to change the server-url setting.
    fixed-by-environment: The CATTLE_SERVER_URL variable of the Rancher deployment fixes this setting. Ask whoever runs Rancher to change it there.

  hold:
    held: "{count, plural, one {A proxy error is} other {# proxy errors are}} holding Save."
    accepted: "Saving despite {count, plural, one {a proxy error} other {# proxy errors}}."
    saveAnyway: Save anyway
    show: Open the Proxy tab
    refused: "Not saved. {reason} Correct it on the Proxy tab, or choose Save anyway there."

  review:
    title: What saving will do
    notice: Saving changes the proxy.
    show: "{count, plural, =0 {Review} one {Review (# warning)} other {Review (# warnings)}}"
    variables: Changed variables
    variable: Variable
    routes: Changed routes
    route: Route
    before: Now
    after: After saving
    unset: Not set
    added: "Added: {entries}"
    removed: "Removed: {entries}"
    passwordChanged: The password changes.
    sameRoutes: No destination moves between the proxy and a direct route.
    command: Command to run on each node

  tools:
    title: Preview and diagnose
    command: Registration command
    routes: Routes
    nodeCheck: Node check
    allowList: Allow-list
    explainer: Explain an error
    export: Export

  command:
    os: Operating system
    linux: Linux
    windows: Windows
    etcd: etcd
    controlPlane: Control plane
    worker: Worker
    insecure: Insecure
    details: Name, addresses, labels and taints
    nodeName: Node name
    address: Public address
    internalAddress: Private address
    labels: Node labels
    addLabel: Add label
    copy: Copy command
    copyDraft: Copy as a comment
    reveal: Show passwords and token
    retry: Read the token again
    notRunnable: This cannot run yet, because the marked token is a placeholder.
    tokenUnsaved: Rancher makes the token when you save the cluster.
    tokenLoading: Reading the token…
    tokenHidden: The cluster has no token that you may read. A cluster owner can see it on the Registration tab.
    none: Rancher makes no command while the server-url setting is empty or cannot be parsed.
    importNote: The proxy variables are inside the manifest, not in this command. The machine that runs it needs its own proxy settings to reach Rancher.
    nodeDriver: "There is no command to run: Rancher creates these machines itself. Each one gets these variables."
    nodeDriverEmpty: "There is no command to run: Rancher creates these machines itself. They get no variables."
    machineVariables: Variables for each machine
    serverProxyApplies: To create and reach the machines, the Rancher server uses its own proxy, not this one. See Allow-list.

  routes:
    destination: Destination
    client:
      go: Agents (Go)
      newCurl: Installer (new curl)
      oldCurl: Installer (curl before 7.86)
    via:
      proxy: Through the proxy
      direct: Direct
      error: Fails
    remark:
      should-be-direct: Should be direct
      disagree: Clients disagree
    whoCalls: The installer calls only Rancher. For the other rows, curl's route matters only to scripts of your own.
    try: Try another address
    tryExample: e.g. git.example.com or https://10.1.2.3:8443
    tried: Your address

  stored:
    title: Stored values
    serverTitle: Proxy of the Rancher server
    none: No proxy is set.
    serverUnknown: Not known. It takes access to the cattle-system or cattle-fleet-system namespace of this cluster.
    reference: From a Secret or ConfigMap
    hints: "{count, plural, one {# hint} other {# hints}}"
    edit: Edit proxy settings

  editor:
    cancel: Cancel
    save: Save…
    saving: Saving…
    notYet: Not yet
    question: "Save, and redeploy the agents of {name}?"
    confirm: Confirm and save
    saved: Saved.
    failed: "Rancher did not confirm the save. {reason} What you typed is still here."
    conflict: "Not saved: someone else changed {names} while you were editing. What you typed is still here, and the review above now compares it with their values."
    otherVariables: other agent variables

  status:
    verdict:
      checking: Checking
      ok: In sync
      problems: Problems found
      in-progress: In progress
      incomplete: Not fully confirmed
    reading: "{answered} of {total} sources have answered."
    starting: Reading the cluster.
    live: Live
    polling: Live updates are blocked, so this page polls. Last read {age}.
    rollout: "{done, number} of {total, number} have the current values"
    count: "{count, number} {state}"
    age:
      seconds: "{count} s ago"
      minutes: "{count} min ago"
      hours: "{count} h ago"
    state:
      confirmed: Confirmed
      delivered: Delivered
      pending: Pending
      differs: Differs
      missing: Missing
      not-needed: Not needed
      unknown: Unknown
    legend:
      title: What the states mean
      confirmed: The values were seen, and they are the ones that this object should have.
      delivered: Rancher finished delivering the current values. The values themselves cannot be seen.
      pending: The current values are on their way.
      differs: Other values were seen, or values where none are wanted, and no delivery is under way.
      missing: No values were seen where some are wanted, and no delivery is under way.
      not-needed: No values are wanted, and none were seen.
      unknown: It cannot be told from here. The row says why.
      limit: No state says that the proxy works. To learn that, run the node check below.
    unread:
      title: Not read
      permission: "To see these you need: {permission}."
      lastRead: Last read {age}.
      retry: Retry now
      retrying: Retries by itself.
    causes:
      title: Shared causes
      name: shared cause {number}
      only: Show only these
      names: "{names}{more, plural, =0 {} other { and # more}}"
      see: See shared cause {number} above.
    table:
      nodes: Nodes
      workloads: Workloads and Jobs
      stale: Some of these rows were last read {age} and may be out of date.
      history: "{role}, finished"
      local: (local cluster)
      column:
        state: State
        name: Name
        role: Role
        agent: System agent
        service: RKE2/K3s service
        health: Health
      filter:
        label: Filter {table} by state
        relevant: Relevant
        all: Everything
        history: History
        option: "{label} ({count, number})"
      empty:
        loading: Still reading…
        unread: Nothing to show from what could be read. There may be more.
        none: None found.
        filtered: No row matches.
        quiet: "{count, plural, one {# row is} other {# rows are}} hidden: finished Jobs, and whatever gets no proxy values from Rancher."
    row:
      comparedWith: Compared with {source}.
      history: This Job has finished, so it does not count against the verdict.
      nextStep: "Next step:"
      command: Command for {subject}
      evidence: "Evidence:"
      container: Container {name}
      initContainer: Init container {name}
      inPod: "{container} in pod {pod}"
      variable: Variable
      wanted: Wanted
      seen: Seen
      result: Result
      notSet: not set
      notVisible: not visible
      check:
        same: Same
        differs: Differs
        password-differs: Only the password differs
        missing: Missing
        unwanted: Not wanted
        unknown: Unknown
      entry:
        missing: missing
        unwanted: not wanted
        added: added by RKE2/K3s

  report:
    download:
      md: Support report (Markdown)
      json: Support report (JSON)
    masked: Passwords and tokens are masked.
    offline:
      title: Make the report with kubectl, when this page cannot reach the cluster
      caution: The three files hold passwords. Share only the report.
      cluster: "With the local cluster's kubeconfig, save the cluster:"
      local: "With the same kubeconfig, save the server's workloads. Without access to them, skip this and leave out --local:"
      downstream: "With this cluster's own kubeconfig, which a server node has, save its nodes and workloads:"
      status: "Make the report:"

  diagnose:
    nodeCheck:
      help: Run this on a Linux node, before you register it or when it is stuck. It tests these values from the node's own network, needs no root and changes nothing.
      registered: Rancher does not set up this cluster's nodes, so it tests only the route that the agents would take.
      password: The copied or downloaded script holds the proxy password. Do not share it, and delete it after use.
      script: Node check script
      copy: Copy script
      run: "Save it on the node, then run"

    allowList:
      help: Send this to the network team. Direct connections are for the firewall, the others for the proxy.
      from:
        nodes: From the cluster's nodes
        server: From the Rancher server
      proxy: "Proxy: {proxy}"
      destination: Destination
      connection: Port and route
      reason: Reason
      route:
        proxy: Through the proxy
        direct: Direct
        both: Proxy and direct
        unknown: Not known
      view: Format
      format:
        table: Table
        markdown: Markdown
        csv: CSV
        squid: Squid
      copy: "Copy {format}"

    explainer:
      label: Log or error message
      placeholder: Paste it here. Nothing leaves the browser.
      held: "Read a pasted log of {size} KiB, too long to show."
      tooLong: This text is over the limit of 8 MiB. Paste the part around the failure.
      clear: Clear
      found: "{count, plural, one {# known message} other {# known messages}}."
      unknown: Nothing in this text is a message that the explainer knows. That does not clear the proxy, so run the node check.
      where: "{count, plural, one {Line {line}} other {On # lines, from line {line}}}"
      likelihood:
        likely: "Likely:"
        possible: "Possible:"
        unlikely: "Unlikely:"
      nextStep: "Next:"
      unlikely: "{count, plural, one {# unlikely cause} other {# unlikely causes}}"

  export:
    help: These values, written for a file or another tool.
    format: Export format
    formats:
      cluster-yaml: Cluster YAML
      terraform: Terraform
      helm-values: Helm values
      helm-arguments: Helm --set
      env-file: Env file
    includePassword: Include the password
    nothing: There are no proxy variables to export.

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
