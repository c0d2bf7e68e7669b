proxyAssistant:
  tab: Proxy
  ui:
    copy: Copy
    copied: Copied
    failed: The browser refused to copy. Select the text instead.
