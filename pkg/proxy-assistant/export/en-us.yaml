proxyAssistant:
  export: {}
