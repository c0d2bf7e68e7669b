export const USER = 'svc-proxy';
/** The shell and URLs both give these characters a meaning. */
export const PASSWORD = 'Blue#Heron$7\'x@y';
/** tinyproxy takes only plain passwords. */
export const PLAIN_PASSWORD = 'BlueHeron7';

export const PORTS = { squid: 3128, basic: 3129, ntlm: 3130, inspecting: 3131, tinyproxy: 8888, tinyproxyBasic: 8889, stuck: 3998, closed: 3999 };

export const DOCKER_HUB = ['registry-1.docker.io', 'index.docker.io', 'auth.docker.io', 'production.cloudflare.docker.com', 'production.cloudfront.docker.com'];
export const CERTIFIED_NAMES = [
  ...['rancher', 'internal', 'stripped', 'open-socket', 'rewritten', 'expired', 'public', 'down', 'registry', 'denied', 'login-page', 'no-healthz', 'no-ping', 'always-upgrade'].map((name) => `${ name }.lab.test`),
  'git.rancher.io',
  'releases.rancher.com',
  'localhost',
  ...DOCKER_HUB,
];

export function nginxConfig(folder: string): string {
  const forward = 'proxy_pass http://127.0.0.1:8080; proxy_http_version 1.1; proxy_set_header Host $http_host;';
  const upgrade = 'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;';
  const rancher = `location / { ${ forward } ${ upgrade } }`;
  const site = (names: string, certificate: string, body: string) => `server {
    listen 443 ssl http2; listen 8443 ssl http2; server_name ${ names };
    ssl_certificate ${ folder }/${ certificate }.pem; ssl_certificate_key ${ folder }/server.key;
    ${ body }
  }`;

  return `daemon off; master_process off; pid ${ folder }/nginx.pid; error_log stderr;
events {}
http {
  access_log off;
  ${ ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${ use }_temp_path ${ folder }/nginx-temp;`).join(' ') }
  ${ site('rancher.lab.test', 'rancher', rancher) }
  ${ site('stripped.lab.test', 'rancher', `location / { ${ forward } }`) }
  ${ site('open-socket.lab.test', 'rancher', `${ rancher } location = /v3/connect { proxy_pass http://127.0.0.1:8081; proxy_http_version 1.1; ${ upgrade } }`) }
  ${ site('rewritten.lab.test', 'rancher', `location / { rewrite ^ /app$uri break; ${ forward } }`) }
  ${ site('always-upgrade.lab.test', 'rancher', `location / { ${ forward } proxy_set_header Connection upgrade; }`) }
  ${ site('no-healthz.lab.test', 'rancher', `${ rancher } location = /healthz { return 403; }`) }
  ${ site('no-ping.lab.test', 'rancher', `${ rancher } location = /ping { return 404; }`) }
  ${ site('common-name.lab.test', 'common-name', rancher) }
  ${ site('expired.lab.test', 'expired', rancher) }
  ${ site('public.lab.test', 'public', `${ rancher } location = /cacerts { return 200 ''; }`) }
  ${ site('down.lab.test', 'rancher', 'return 503;') }
  ${ site('login-page.lab.test', 'rancher', 'return 200 \'<html><title>Sign in</title></html>\';') }
  ${ site(`registry.lab.test ${ DOCKER_HUB.join(' ') }`, 'public', 'return 401;') }
  server { listen 80; listen 5000; listen 22; listen 2376; return 401; }
}`;
}

export function squidBase(folder: string, name: string): string {
  return `pid_filename none
cache_log ${ folder }/logs/${ name }.log
access_log stdio:${ folder }/logs/${ name }-access.log
netdb_filename none
visible_hostname lab
pinger_enable off
cache deny all
dns_timeout 1 second
dns_retransmit_interval 1 second
`;
}

/** One Squid plays four proxies, by port. Its port rule is the one that Debian ships. */
export function squidConfig(folder: string): string {
  return `${ squidBase(folder, 'squid') }
http_port ${ PORTS.squid }
http_port ${ PORTS.basic }
http_port ${ PORTS.ntlm }
http_port ${ PORTS.inspecting } ssl-bump tls-cert=${ folder }/inspection-ca.pem tls-key=${ folder }/inspection-ca.key generate-host-certificates=on
sslcrtd_program /usr/lib/squid/security_file_certgen
sslcrtd_children 1
tls_outgoing_options cafile=${ folder }/rancher-ca.pem cafile=${ folder }/public-ca.pem
acl first_step at_step SslBump1
ssl_bump peek first_step
ssl_bump bump all
auth_param basic program /usr/lib/squid/basic_ncsa_auth ${ folder }/passwords
auth_param ntlm program /usr/lib/squid/ntlm_fake_auth
acl basic_port localport ${ PORTS.basic }
acl ntlm_port localport ${ PORTS.ntlm }
auth_schemes basic basic_port
auth_schemes ntlm ntlm_port
acl signed_in proxy_auth REQUIRED
acl SSL_ports port 443
acl denied dstdomain -n denied.lab.test
http_access deny CONNECT !SSL_ports
http_access deny denied
http_access deny basic_port !signed_in
http_access deny ntlm_port !signed_in
http_access allow all
`;
}

export function tinyproxyConfig(port: number, basicAuth: boolean): string {
  return `Port ${ port }\nTimeout 30\nConnectPort 443\nLogLevel Error\n${ basicAuth ? `BasicAuth ${ USER } ${ PLAIN_PASSWORD }\n` : '' }`;
}
