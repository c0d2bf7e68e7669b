proxyAssistant:
  export:
    help: These values, written for a file or another tool.
    format: Export format
    formats:
      cluster-yaml: Cluster YAML
      terraform: Terraform
      helm-values: Helm values
      helm-arguments: Helm --set
      env-file: Env file
    includePassword: Include the password
    nothing: There are no proxy variables to export.
