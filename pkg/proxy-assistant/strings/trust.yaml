proxyAssistant:
  trust: {}
