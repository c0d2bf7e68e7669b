proxyAssistant:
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
