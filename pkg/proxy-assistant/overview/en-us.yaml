proxyAssistant:
  overview: {}
