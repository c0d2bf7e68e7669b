- id: proxy-assistant
  name: Check Rancher proxy settings
  description: Checks the proxy settings in clusters, Terraform, Helm values and scripts. Needs Node 20.19 or later.
  language: script
  entry: scripts/run-from-clone.js check
  # A folder, because a Terraform file cannot be checked without the rest of its module.
  args: [.]
  pass_filenames: false
