proxyAssistant:
  nodeProbe: {}
