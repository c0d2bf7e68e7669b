import fc from 'fast-check';

const textOf = (units: string[], maxLength: number, minLength = 0) => fc.string({ unit: fc.constantFrom(...units), minLength, maxLength });

const AWKWARD = [...'@/?#%:$`"\\! \',;&=+*|<>[]{}()^~.-_', 'ä', '密', '😀', '\u00a0', '://', '$(x)', '${HOME}', '3128', '12', 'a', 'Z', 'http', '.com'];

export const userName = fc.constantFrom('svc', 'svc-proxy', 'CORP\\alice', 'CORP/alice', 'alice@corp.example', 'john.doe', 'host$', 'jürgen');

/** Any password without control characters that cannot be taken for a percent-encoded one. */
export const literalPassword = fc.oneof(
  { weight: 6, arbitrary: textOf(AWKWARD, 8, 1) },
  { weight: 2, arbitrary: fc.string({ minLength: 1, maxLength: 20 }) },
  { weight: 1, arbitrary: fc.nat(99_999_999).map(String) },
  { weight: 1, arbitrary: textOf(['%40', '%41', '%ab', '%', '#', '@', '$', 'x'], 4, 1) },
).filter((password) => !/%[0-9a-f]{2}/i.test(password) || /[#@]/.test(password));

const scheme = fc.constantFrom('http://', 'http://', 'http://', '', '', 'https://', 'htp://', 'HTTP://', 'http:/', 'http//', 'http:', '//', 'socks5://', 'tcp://', 'http://http://');
const host = fc.constantFrom('proxy.example.com', 'proxy.example.com', 'squid', '10.0.0.8', '[2001:db8::8]', '2001:db8::8', '', 'pro xy', '10.0.0.256', 'localhost', '${HOST}');
const port = fc.constantFrom(':3128', ':3128', ':3128', ':8080', '', ':', ':99999', ': 3128', ';3128');
const tail = fc.constantFrom('', '', '', '/', '/proxy.pac', '?x=1', '/ x', ',http://b.example.com:3128');
const wrapping = fc.constantFrom(['', ''], ['', ''], ['', ''], ['"', '"'], [' ', ''], ['', '\n'], ['HTTPS_PROXY=', ''], ['<', '>']);

/** A URL that holds the password, malformed in any of the ways that people manage. */
export function urlWith(password: string) {
  const body = fc.tuple(userName, host, port, tail).chain(([user, name, number, path]) => fc.constantFrom(
    `${ user }:${ password }@${ name }${ number }${ path }`,
    `${ user }:${ password }@${ name }${ number }${ path }`,
    `${ user }:${ encodeURIComponent(password) }@${ name }${ number }${ path }`,
    `proxy.example.com:3128@svc:${ password }`,
    `proxy.example.com:3128:svc:${ password }`,
    // With an @ in it and no host after it, the end of the password is a host to any reader.
    `svc:${ password.replaceAll('@', '') }`,
  ));

  return fc.tuple(wrapping, scheme, body).map(([[before, after], start, rest]) => before + start + rest + after);
}

const plainUrl = fc.tuple(wrapping, scheme, host, port, tail).map(([[before, after], ...parts]) => before + parts.join('') + after);
const junk = fc.oneof(textOf([...AWKWARD, '\n', '\t', '\0', '\u200b', '\ud800', '%40', '%0A', '10.0.0.0', '/8', '::'], 12), fc.string({ unit: 'binary' }));

export const proxyValue = fc.oneof(fc.constant('http://proxy.example.com:3128'), plainUrl, literalPassword.chain(urlWith), junk.chain((text) => urlWith(text.toWellFormed())), junk);

const ENTRIES = [
  ...['localhost', '127.0.0.1', '10.0.0.0/8', '10.42.0.0/16', '.svc', '.cluster.local', 'a.example', 'fd00::/8'],
  ...['*.svc', '*', '10.*', '<local>', 'https://a.example/x', 'a.example:5000', 'corp.example.', '$NO_PROXY', 'bücher.example', '', '- a', '# note'],
  ...['10.0.0.0/33', '010.0.0.0/8', '[::1]', '10.0.0.1-9', '10.0.0.0/255.0.0.0', '0.0.0.0/0', '172.16.0.0'],
];
const entry = fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...ENTRIES) }, { weight: 1, arbitrary: junk });
const separator = fc.constantFrom(',', ',', ',', ',', ',', ', ', ';', ' ', '|', '\\,', '\n', '","');

const listValue = fc.tuple(fc.constantFrom(['', ''], ['', ''], ['', ''], ['"', '"'], ['["', '"]'], ['{', '}'], ['NO_PROXY=', '']), fc.array(fc.tuple(separator, entry), { maxLength: 8 }))
  .map(([[before, after], pairs]) => before + pairs.flat().slice(1).join('') + after);

const variable = fc.oneof(
  fc.record({ name: fc.constantFrom('HTTP_PROXY', 'HTTPS_PROXY', 'HTTPS_PROXY', 'https_proxy', 'Http_Proxy', 'ALL_PROXY', 'CONTAINERD_HTTPS_PROXY'), value: proxyValue }),
  fc.record({ name: fc.constantFrom('NO_PROXY', 'NO_PROXY', 'NO_PROXY', 'no_proxy', 'CONTAINERD_NO_PROXY'), value: listValue }),
  fc.record({ name: fc.constantFrom('OTHER', 'noProxy', 'toString', ''), value: junk }),
);

export const anyInput = fc.record({
  env: fc.array(variable, { maxLength: 6 }).chain((list) => fc.constantFrom(list, Object.fromEntries(list.map(({ name, value }) => [name, value])))),
  serverUrl: fc.oneof(fc.constantFrom('https://rancher.example.com', 'https://10.20.0.5', 'https://[fd00::5]', 'https://rancher.example.com/', ''), proxyValue),
  kubernetesVersion: fc.constantFrom('v1.24.4+k3s1', 'v1.33.4+rke2r1', 'latest'),
  rancherVersion: fc.constantFrom('v2.8.0', 'v2.15.0', 'v2.8-head', '2.08.0'),
  clusterCidr: fc.oneof(fc.constantFrom('172.20.0.0/16', '10.42.0.0/16,fd00:42::/56'), junk),
  serviceCidr: fc.oneof(fc.constantFrom('172.21.0.0/16', 'fd00:43::/112'), junk),
  clusterDomain: fc.oneof(fc.constant('k8s.corp.example'), junk),
  nodeAddresses: fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.constantFrom('node1', 'node1.corp.example', '192.168.0.0/24'), junk), { maxLength: 4 }),
  registries: fc.array(fc.oneof(fc.constantFrom('registry.corp.example:5000', 'docker.io'), junk), { maxLength: 2 }),
  vcenter: fc.oneof(fc.constant('vcenter.corp.example'), junk),
  os: fc.constantFrom('linux', 'windows'),
  cloudProvider: fc.constantFrom('aws', 'vsphere'),
  imported: fc.boolean(),
}, { requiredKeys: ['env'] });
