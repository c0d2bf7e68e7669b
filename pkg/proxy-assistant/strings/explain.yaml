proxyAssistant:
  diagnose:
    nodeCheck:
      help: Run this on a Linux node, before you register it or when it is stuck. It tests these values from the node's own network, needs no root and changes nothing.
      registered: Rancher does not set up this cluster's nodes, so it tests only the route that the agents would take.
      password: The copied or downloaded script contains the proxy password. Do not share it, and delete it after use.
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
      unknown: No known message was found. The proxy may still be the cause, so run the node check.
      where: "{count, plural, one {Line {line}} other {# times, from line {line}}}"
      likelihood:
        likely: "Likely:"
        possible: "Possible:"
        unlikely: "Unlikely:"
      nextStep: "Next step:"
      unlikely: "{count, plural, one {# unlikely cause} other {# unlikely causes}}"
