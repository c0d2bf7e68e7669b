{{- $endpoint := required "plugin.endpoint must be the address of the folder that holds files.txt" .Values.plugin.endpoint | trimSuffix "/" -}}
{{- $definition := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "uiplugins.catalog.cattle.io" -}}
apiVersion: catalog.cattle.io/v1
kind: UIPlugin
metadata:
  name: {{ .Chart.Name }}
  # Rancher looks for extensions nowhere else.
  namespace: {{ index .Chart.Annotations "catalog.cattle.io/namespace" }}
  labels:
    app.kubernetes.io/name: {{ .Chart.Name }}
    app.kubernetes.io/instance: {{ .Release.Name | quote }}
    app.kubernetes.io/managed-by: {{ .Release.Service }}
spec:
  plugin:
    name: {{ .Chart.Name }}
    version: {{ .Chart.Version | quote }}
    endpoint: {{ $endpoint | quote }}
    {{- /* Rancher 2.11.0 lacks this field, and Helm may refuse a field that the definition lacks. */}}
    {{- if contains "\"compressedEndpoint\"" (toJson (dig "spec" dict $definition)) }}
    compressedEndpoint: {{ printf "%s.tgz" $endpoint | quote }}
    {{- end }}
    noCache: false
    noAuth: false
    metadata:
      {{- /* The dashboard refuses to load an extension whose version ranges are not repeated here. */}}
      {{- pick (toJson .Chart.Annotations | fromJson) "catalog.cattle.io/display-name" "catalog.cattle.io/rancher-version" "catalog.cattle.io/ui-extensions-version" | toYaml | nindent 6 }}
