proxyAssistant:
  status: {}
