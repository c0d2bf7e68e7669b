import * as certificates from '../causes/certificates';
import { tlsToPlainProxy } from '../causes/proxy';
import { missingFromNoProxy } from '../causes/routing';
import { systemAgentProxiedTls } from '../causes/versions';
import type { Symptom } from '../types';

export const TLS_FAULTS: Symptom[] = [
  {
    id: 'certificate-untrusted',
    pattern: /certificate signed by unknown authority|unable to get local issuer certificate|self[- ]signed certificate(?: in certificate chain|$|\r| \()|certificate problem: self|issuer is not recognized|issuer has been marked as not trusted|SEC_E_UNTRUSTED_ROOT|server certificate verification failed/,
    summary: 'The certificate is not from a CA that the client trusts.',
    causes: [systemAgentProxiedTls, certificates.tlsInspection, certificates.privateCa],
  },
  {
    id: 'certificate-wrong-name',
    pattern: /x509: (?:certificate is (?:not )?valid for|cannot validate certificate for)|no alternative certificate subject name|does not match target host ?name/,
    summary: 'The certificate is for another host.',
    causes: [certificates.nameNotInCertificate, missingFromNoProxy, certificates.proxyAnswered],
  },
  {
    id: 'certificate-expired',
    pattern: /certificate has expired|certificate is not yet valid/,
    summary: 'The certificate is not valid at the node\'s present time.',
    causes: [certificates.clockOrExpiry],
  },
  {
    id: 'not-tls',
    pattern: /wrong version number|SSL23_GET_SERVER_HELLO|packet length too long|record that exceeded the maximum|first record does not look like a TLS handshake|server gave HTTP response to HTTPS client|oversized record received/,
    summary: 'The client spoke TLS, and the answer was not TLS.',
    causes: [tlsToPlainProxy, certificates.proxyAnswered],
  },
];
