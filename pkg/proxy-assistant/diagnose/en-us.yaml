proxyAssistant:
  diagnose: {}
