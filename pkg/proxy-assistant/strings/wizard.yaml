proxyAssistant:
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
    nodeDriverUnexported: "There is no command to run: Rancher creates these machines itself. This Rancher release installs them without the proxy. Their services get these variables afterwards."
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
