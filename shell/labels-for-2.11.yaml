# The shell's components in our bundle ask the dashboard for these labels, and Rancher 2.11 has none of them.
asyncButton:
  alt:
    iconAlt: Progress
generic:
  ariaLabel:
    keyValue: Keys and values
    remove: Remove entry {index}
    addKeyValue: Add an entry
    readKeyValue: Load entries from a file
  banners:
    bannerIcon: Notice
    altCloseBanner: Dismiss
sortableTable:
  filteringDescription: The table is filtered as you type
  ariaLabel:
    firstPageBtn: Go to the first page
    prevPageBtn: Go back one page
    nextPageBtn: Go forward one page
    lastPageBtn: Go to the last page
  alt:
    firstPageBtn: First
    prevPageBtn: Back
    nextPageBtn: Forward
    lastPageBtn: Last
    sortingIconAsc: Ascending
    sortingIconDesc: Descending
