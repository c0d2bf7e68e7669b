proxyAssistant:
  trust:
    inspects: This proxy inspects TLS
    field: The proxy's CA certificate (PEM)
    fieldHelp: Your network team has it. It is public, and is saved as plain text.
    readFile: Read from a file
    change: Change the CA
    earlierStays: The certificates below stay in use.
    fromProfile: This CA comes from the cluster's profile.
    certificates: The proxy's CA certificates
    subject: Subject
    expires: Expires
    fingerprint: SHA-256 fingerprint
    addToRegistries: Add the CA to the registry settings
    registryEffect: "For {hosts}. Your other registry settings stay as they are."
    registryRestart: Saving changes the registry settings. That restarts RKE2 or K3s on every node, as the upgrade strategy allows.
    seeChecklist: Nodes and the Rancher server need the CA too. The CA checklist below says what to apply.

    beforeCommand: First, let the node trust the proxy's CA.
    thenCommand: Then run Rancher's command.
    lines: Lines that add the CA to the node's trust store
    copyLines: Copy lines
    familyLabel: Linux family
    family:
      debian: Debian, Ubuntu
      rhel: RHEL, Rocky
      suse: SUSE

    checklistHelp: Each of these needs the proxy's CA by its own route. Open one to see what to apply.
    item:
      rancher-host: Rancher's host is exempt from inspection
      registries: The registry settings have the CA
      new-machines: New machines get the CA from cloud-init
      nodes: The nodes trust the CA
      server: The Rancher server trusts the CA
      machine-jobs: Machine Jobs trust the CA
      fleet: Fleet trusts the CA
    state:
      done: Done
      missing: Missing
      unseen: Cannot be seen
    who:
      network-team: Network team
      cluster-owner: Cluster owner
      node-administrator: Root on the nodes
      administrator: Rancher administrator
