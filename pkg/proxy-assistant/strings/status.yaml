proxyAssistant:
  status:
    verdict:
      checking: Checking
      ok: In sync
      problems: Problems found
      in-progress: In progress
      incomplete: Not fully confirmed
    reading: "Read {answered} of {total} lists."
    starting: Reading the cluster.
    live: Live
    polling: Live updates are blocked, so this page reads again every few seconds. Last read {age}.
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
      confirmed: The actual values were read, and they are the expected ones.
      delivered: Rancher finished delivering the current values. The actual values cannot be read.
      pending: The current values are on their way.
      differs: The actual values are not the expected ones, and Rancher is not replacing them.
      missing: Values are expected, there are none, and Rancher is not delivering them.
      not-needed: No values are expected, and none were found.
      unknown: This page cannot tell. Open the row for the reason.
      limit: No state says that the proxy works. To test that, run the node check.
    unread:
      title: "Not read: {subjects}"
      loading: "Still reading: {subjects}"
      permission: "To see these you need: {permission}."
      lastRead: Last read {age}.
      retry: Retry now
      retrying: This page also retries by itself.
    diagnosis:
      likely: "Likely cause:"
      possible: "Possible cause:"
      only: Show only these {count, number} rows
      explainer: Open the error explainer
      nodeCheck: Get the node check
    disconnected:
      registered: This cluster is disconnected, so a saved change cannot reach it. If the proxy is the cause, also correct the Deployment cattle-cluster-agent with the cluster's own kubeconfig.
      provisioned: This cluster is disconnected. A saved change reaches only the nodes whose system agent can still reach Rancher. Correct the others on the host.
    server:
      title: Rancher server and Fleet
      shared: These serve every cluster, and do not count in this cluster's status.
      denied: These serve every cluster. Only an administrator can read them.
    table:
      nodes: Nodes
      workloads: Workloads and Jobs
      server: Rancher server and Fleet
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
        unread: None could be read.
        none: None found.
        filtered: No row matches.
        quiet: "{count, plural, one {# row is} other {# rows are}} hidden: finished Jobs, and objects that get no proxy values from Rancher."
    row:
      comparedWith: Compared with {source}.
      history: This Job has finished, so it does not count in the status.
      nextStep: "Next step:"
      command: Command for {subject}
      evidence: "Evidence:"
      container: Container {name}
      initContainer: Init container {name}
      inPod: "{container} in pod {pod}"
      variable: Variable
      wanted: Expected
      seen: Actual
      result: Result
      notSet: not set
      notVisible: not visible
      check:
        same: Same
        differs: Differs
        password-differs: Only the password differs
        missing: Missing
        unwanted: Not expected
        unknown: Unknown
      entry:
        missing: missing
        unwanted: not expected
        added: added by RKE2/K3s

  report:
    download:
      md: Support report (Markdown)
      json: Support report (JSON)
    masked: Passwords and tokens are masked.
    offline:
      title: Create the report with kubectl, when this page cannot reach the cluster
      caution: The three files contain passwords. Share only the report.
      cluster: "With the local cluster's kubeconfig, save the cluster:"
      local: "With the same kubeconfig, save the server's workloads. Without access to them, skip this and leave out --local:"
      downstream: "With this cluster's own kubeconfig, which a server node has, save its nodes and workloads:"
      status: "Create the report:"
