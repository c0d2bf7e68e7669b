# The catalog image for air gaps: a web server on port 8080 with the catalog at its root,
# which is what Rancher's "Import Extension Catalog" expects.
ARG BASE_IMAGE=nginxinc/nginx-unprivileged:stable-alpine
FROM ${BASE_IMAGE}

COPY index.yaml /usr/share/nginx/html/
COPY assets /usr/share/nginx/html/assets
COPY extensions /usr/share/nginx/html/extensions

EXPOSE 8080
