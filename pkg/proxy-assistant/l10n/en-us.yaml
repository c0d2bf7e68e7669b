proxyAssistant:
  tab: Proxy

  ui:
    download: "Download {file}"
    copy: Copy
    copied: Copied
    failed: The browser refused to copy. Select the text instead.
    show: Show
    hide: Hide
    fault: This part of Proxy Assistant failed, so it is checking nothing. The rest of the page still works. Reload to try again; the browser console has the details.
