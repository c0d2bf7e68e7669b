proxyAssistant:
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
