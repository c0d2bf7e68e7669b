proxyAssistant:
  nodeProbe:
    script:
      includePassword: Include the proxy password
      asksForPassword: Without it, the script asks for the password, or reads it from PROXY_PASSWORD.
