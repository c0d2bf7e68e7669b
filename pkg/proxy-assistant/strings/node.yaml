proxyAssistant:
  nodeProbe:
    script:
      includePassword: Include the proxy password
      asksForPassword: Without it, the script asks for the password, or reads it from PROXY_PASSWORD.

    open: Check nodes
    help: A short Job on each node reads the proxy values in its env files and running services, and tests its connections. It changes nothing.
    helpImported: A short Job on each node tests its connections with the cluster's proxy values. It changes nothing.
    nodes: Nodes to check
    mostNodes: Nodes to check (at most {most} in one run)
    allNodes: Choose all
    privileges:
      intro: "Each Job runs as root in kube-system, with:"
      files: a read-only mount of the host's files, to use the host's shell and curl (SYS_CHROOT)
      processes: access to the host's processes, to read their environment (SYS_PTRACE, no AppArmor or SELinux confinement)
      network: the host's network
      limits: It has no service account token and contains no password. It stops after 3 minutes at most, and Kubernetes deletes it and its result after 1 hour.
    manifest: Manifest
    preparing: Reading the nodes…
    run: "{count, plural, =0 {Run the check} one {Run on # node} other {Run on # nodes}}"
    download: Download manifest
    deleteResults: Delete the results now
    failed: "A request to the cluster failed. {reason}"
    retry: Try again
    finished: "{count} of {total} nodes checked"
    node: Node
    subject: Checked
    result: Result
    results: Node check results
    step:
      waiting: Waiting. Ten nodes are checked at a time.
      running: Running…
      done: Finished. Reading the result…
    checked: "Node check, {age}:"
    status:
      PASS: Passed
      WARN: Warning
      FAIL: Failed

  repair:
    cancel: Cancel
    retry-upgrader:
      button: Retry the upgrader on {name}
      effect: This deletes the upgrader Job of {name} and removes the node's upgrader label, so that the upgrader runs there again. It rewrites the system agent's env file and restarts the agent. Before Rancher 2.15, RKE2 or K3s on that node may restart too.
      confirm: Retry
      running: Waiting for the upgrader to run on {name}…
      done: The upgrader ran on {name}.
      failed: The upgrader did not succeed on {name}.
    redeploy-agent:
      button: Redeploy the cluster agent
      effect: This sets the annotation io.cattle.agent.force.deploy on the cluster, so that Rancher applies cattle-cluster-agent again with the current values. The cluster may be disconnected for a moment. Workloads keep running.
      confirm: Redeploy
      running: Waiting for Rancher to apply the cluster agent…
      done: Rancher applied the cluster agent again.
      failed: The cluster agent could not be redeployed.
    update-fleet-agent:
      button: Force Update the Fleet agent
      effect: Fleet deploys its agent again with the current values, as with Force Update in Continuous Delivery. Workloads keep running.
      confirm: Force Update
      running: Waiting for Fleet to deploy its agent…
      done: Fleet deployed its agent again.
      failed: The Fleet agent could not be updated.
    update-git-repo:
      button: Force Update GitRepo {name}
      effect: Fleet creates a new Job for {name}, and then deploys its bundles again on every cluster that it targets.
      confirm: Force Update
      running: Waiting for Fleet to update {name}…
      done: Fleet started a new Job for {name}.
      failed: GitRepo {name} could not be updated.
    remove-leftovers:
      button: Remove the leftovers from the nodes…
      effect: This Plan runs a privileged Job on one Linux node at a time. It backs up and edits the env files that Rancher writes, and restarts the system agent and RKE2 or K3s where a file changed. With one server node, the cluster's API stops for a moment. Apply it only if the nodes can reach Rancher and their registries without the old values.
      names: "It removes only these variables: {names}."
      noUpgrader: The Plan needs Rancher's system-agent-upgrader Plan, which is not ready. Try again when the cluster is Active.
      confirm: Apply the Plan
      running: Removing the leftovers, one node at a time. This continues if you leave the page.
      done: The leftovers were removed. Check the nodes again to confirm it.
      failed: The leftovers could not be removed.
