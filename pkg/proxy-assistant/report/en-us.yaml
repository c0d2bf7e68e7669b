proxyAssistant:
  report: {}
