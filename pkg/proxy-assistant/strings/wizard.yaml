proxyAssistant:
  findings:
    error: "Error:"
    warning: "Warning:"
    hint: "Hint:"
    hints: "{count, plural, one {# hint} other {# hints}}"
    counts: "Proxy settings: {errors, plural, =0 {no errors} one {# error} other {# errors}}, {warnings, plural, =0 {no warnings} one {# warning} other {# warnings}}."
    fixAll: Fix all
    done: "Done: {label}"

  address:
    help: Nodes and agents use this proxy to reach Rancher and registries. Leave it empty if they need no proxy.
    placeholder: http://proxy.example.com:3128
    both: Proxy address
    http: HTTP proxy address
    httpUser: User name (optional)
    httpPassword: Password (optional)
    https: HTTPS proxy address
    httpsUser: HTTPS user name (optional)
    httpsPassword: HTTPS password (optional)
    same: Use the same proxy for HTTPS
    showPassword: Show the password
    hidePassword: Hide the password
    references: "Set from a Secret or ConfigMap, so it cannot be checked or edited here: {names}."

  fill:
    from:
      text: Paste or load
      cluster: Copy from a cluster
    textLabel: Configuration text
    textPlaceholder: An env file, shell profile, systemd drop-in, PowerShell lines, registration command, cluster YAML or Helm values. Nothing is run, and nothing leaves the browser.
    read: Fill the form
    file: Read from a file
    filled: "Filled in {names}."
    extended: The new entries were added to the list.
    undo: Undo
    remove: Remove proxy
    removed: The proxy is removed from this form.
    failed: Could not read the text, because part of the extension did not load. Check your connection to Rancher and try again.
    cluster: Cluster to copy from
    loading: Reading the clusters…
    listFailed: "Could not read the clusters. {reason}"
    noClusters: No other cluster that you can see has a proxy to copy.
    copied: "Copied the proxy of {name}."
    dropped: "Not copied, because only that cluster needs them: {entries}."

  noProxy:
    title: Bypass list (NO_PROXY)
    legend: Entries with a label are automatic. They follow the cluster's settings.
    automatic: "Added automatically. {reason}"
    entries: "{count, plural, one {# entry} other {# entries}}"
    none: The list is empty.
    add: Add an entry
    placeholder: Add a host, .domain or CIDR
    edit: "Edit {entry}"
    editing: Entry. Press Enter to keep the change, or Escape to cancel it.
    remove: "Remove {entry}"
    emptyEntry: (empty)

  stated:
    nodeNetworks: Node network
    nodeNetworksExample: e.g. 192.168.10.0/24
    clusterCidrs: Cluster CIDR
    clusterCidrsExample: e.g. 10.244.0.0/16
    serviceCidrs: Service CIDR
    serviceCidrsExample: e.g. 172.20.0.0/16
    windowsNodes: Check for Windows nodes too
    nodesStated: The node network is where the nodes have their IP addresses. Traffic to it must not use the proxy.
    nodesSkipped: There is no node network. Make sure that the bypass list covers the IP addresses of the nodes.
    nodesLoading: Reading the nodes…
    nodesRead: "{count, plural, one {Checked against the one node.} other {Checked against all # nodes.}} Enter the node network to cover nodes that you add later."
    nodesFailed: "Could not read the nodes, so their addresses are not checked. {reason}"

  serverUrl:
    title: Rancher server URL
    empty: The server-url setting is empty.
    unknown: Could not read the server-url setting, so it is not checked.
    route:
      proxy: Nodes reach it through the proxy.
      direct: Nodes reach it directly.
      mixed: The installer and the agents take different routes to it. See Routes below.
    nodeDriver: Rancher creates these machines, so there is no command to run. To create and reach them, the Rancher server uses its own proxy, not this one. See Allow-list below.
    editable: Edit the server-url setting
    forbidden: Ask a Rancher administrator, or someone with the Manage Settings role, to change the server-url setting.
    fixed-by-environment: This setting is read-only because CATTLE_SERVER_URL is set. Ask your Rancher administrator to change that variable.

  hold:
    held: "Fix {count, plural, one {# proxy error} other {# proxy errors}} before saving."
    accepted: "You chose to save with {count, plural, one {# proxy error} other {# proxy errors}}."
    saveAnyway: Save anyway
    show: Open the Proxy tab
    pasted: The pasted proxy settings are not in the form yet.
    usePasted: Use them
    discardPasted: Discard them
    refused: "Not saved. {reason} Fix it on the Proxy tab, or choose Save anyway."
    refusedPasted: Not saved. The pasted proxy settings are not in the form yet. Use them or discard them.
    refusedClash: Not saved. Someone else changed the same proxy setting as you. Choose which value to keep.

  clash:
    title: "Someone else also changed {names}. Choose before saving."
    values: "Yours: {mine}. Theirs: {theirs}."
    password: You set different passwords.
    removed: removed
    mine: Keep mine
    theirs: Use theirs
    merged: "Someone else changed {names} while this form was open."
    kept: The form now has their changes and yours.
    dismiss: Dismiss

  review:
    title: What saving will do
    notice: Saving changes the proxy.
    outage: Up to 10 nodes can restart at the same time, so the Kubernetes API can be down for a short time.
    show: "{count, plural, =0 {Review} one {Review (# warning)} other {Review (# warnings)}}"
    variables: Changed variables
    variable: Variable
    routes: Changed routes
    route: Route
    before: Now
    after: After saving
    unset: Not set
    unchanged: "{count, plural, one {# unchanged entry} other {# unchanged entries}}"
    passwordChanged: The password changes.
    sameRoutes: No destination moves between the proxy and a direct route.
    command: Command to run on each node

  cleanUp:
    title: Clean up the removed variables on the nodes
    howToHide: When all nodes are done, mark this as done in the proxy settings.
    done: "I have removed {names} from the nodes"

  tools:
    title: Preview and diagnose
    command: Registration command
    routes: Routes
    nodeCheck: Node check
    allowList: Allow-list
    trust: CA checklist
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
    notRunnable: The marked token is a placeholder, so this command cannot run yet.
    tokenUnsaved: Rancher creates the token when you save the cluster.
    tokenLoading: Reading the token…
    tokenHidden: The cluster has no token that you may read. A cluster owner can see it on the Registration tab.
    none: There is no command while the server-url setting is empty or is not a URL.
    importNote: The proxy variables are inside the manifest, not in this command. The machine that runs it needs its own proxy settings to reach Rancher.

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
    whoCalls: The installer calls only Rancher. In the other rows, the curl columns matter only for your own scripts.
    try: Try another address
    tryExample: e.g. git.example.com or https://10.1.2.3:8443
    tried: Your address

  stored:
    title: Stored values
    serverTitle: Proxy of the Rancher server
    none: No proxy is set.
    serverUnknown: Unknown. You need access to the cattle-system or cattle-fleet-system namespace of this cluster.
    reference: From a Secret or ConfigMap
    edit: Edit proxy settings

  editor:
    cancel: Cancel
    save: Save…
    saving: Saving…
    notYet: Not yet
    question: "Save, and redeploy the agents of {name}?"
    questionNoRestart: "Save these settings of {name}? Nothing restarts."
    confirm: Confirm and save
    saved: Saved.
    alreadySaved: Already saved. The cluster has your changes.
    merged: "Someone else changed {names} at the same time. Their changes are kept too."
    failed: "Rancher did not confirm the save. {reason} What you typed is still here, and it is safe to save again."
    leave: Your proxy changes are not saved. Leave this page and discard them?
