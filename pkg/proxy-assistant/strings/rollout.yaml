proxyAssistant:
  rollout: {}
