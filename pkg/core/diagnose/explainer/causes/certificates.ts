import { byCluster, cause, likely, possible, POSSIBLE, RUN_NODE_CHECK, unlikely } from './cause';

export const tlsInspection = cause(
  'The proxy inspects TLS, and replaces the certificate with one from its own CA.',
  'Have the host exempted from inspection, or make the agents trust the proxy\'s CA. The node check names the issuer.',
  byCluster(({ proxy, agentTlsMode }, { host, route }) => {
    const strict = agentTlsMode === 'strict' ? ' agent-tls-mode is strict, so the agents accept only Rancher\'s own CA.' : '';

    if (!proxy || route?.via === 'direct') {
      return possible(`This cluster's values send ${ host ?? 'everything' } direct, so it would have to be a firewall that inspects.`);
    }

    return likely(`This cluster's values send ${ host ?? 'https:// traffic' } through the proxy.${ strict }`);
  }),
);

export const privateCa = cause(
  'The server\'s certificate is from a private CA that the client was not given, or its chain is incomplete.',
  'For Rancher, see that the cacerts setting holds the CA and that the ingress sends the intermediates. For a registry, add its CA to the cluster\'s registry settings.',
  byCluster(({ proxy }, { host, route }) => (!proxy || route?.via === 'direct' ? likely(`No proxy stands before ${ host ?? 'the server' }.`) : POSSIBLE)),
);

export const nameNotInCertificate = cause(
  'The certificate does not list the name or address that was asked for.',
  'Use a name that the certificate lists, or reissue it. For Rancher that name is the server-url setting.',
);

export const clockOrExpiry = cause('The certificate has expired, or the node\'s clock is wrong.', 'Compare `date -u` on the node with the certificate\'s dates. NTP does not pass through a proxy.');

export const caChanged = cause('Rancher\'s CA changed after the command was copied.', 'Copy the registration command again.');

export const proxyAnswered = cause('A proxy or a login page answered in place of the server.', `${ RUN_NODE_CHECK } Send the allow-list to the network team.`);

export const untrustedProxyCertificate = cause(
  'The proxy is reached over TLS, and its own certificate is not trusted.',
  'Use the proxy\'s plain http:// port. Pods do not share the node\'s trust store.',
);

export const strictWithoutCa = cause(
  'agent-tls-mode is strict, but the cacerts setting is empty.',
  'Give Rancher its CA certificate, or set agent-tls-mode to system-store.',
  byCluster(({ agentTlsMode, caChecksum }) => {
    if (caChecksum) {
      return unlikely('Rancher now has a CA checksum: copy the registration command again.');
    }

    return agentTlsMode === 'strict' ? likely('agent-tls-mode is strict, and no CA checksum is known.') : POSSIBLE;
  }),
);

export const agentFallsBack = cause(
  'The system agent tried Rancher\'s CA first, and now tries the node\'s trust store. That is normal with a public certificate.',
  'Read on in the log. It is a fault only if the next attempt fails too.',
  ({ message }) => (message.includes('removing CA data and trying again') ? likely('The message says that it tries again.') : undefined),
);

export const plainHttpServer = cause(
  'The destination speaks plain HTTP on that port.',
  'Correct the port. For a registry without TLS, give its endpoint with http:// in the cluster\'s registry settings.',
);

export const handshakeFiltered = cause(
  'A proxy or firewall that inspects TLS blocks the host by name, or offers only TLS that the client refuses.',
  `Have the host allowed, and exempted from inspection. ${ RUN_NODE_CHECK }`,
);

export const handshakeRefused = cause(
  'The server has no certificate for that name, or shares no TLS version or cipher with the client.',
  'Try it from a machine that needs no proxy, and read the load balancer\'s log.',
);
