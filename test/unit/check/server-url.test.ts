import { expect, it } from 'vitest';
import { checkConfig } from '~/pkg/core/check/check-config';
import { coversGroup, flagsOn, leavesAlone, type FaultRow } from './rule-table';

const server = (serverUrl: string) => ({ serverUrl });
const URL = 'https://r.example';

const FAULTS: FaultRow[] = [
  ['server-url-empty', 'error', server('')],
  ['server-url-empty', 'error', server(' ')],
  ['server-url-too-large', 'error', server(`https://${ 'a'.repeat(128 * 1024) }`)],
  ['server-url-wrapping', 'error', server(`${ URL }«\n»`), { safe: URL }],
  ['server-url-wrapping', 'error', server(`«"»${ URL }"`), { safe: URL }],
  ['server-url-no-scheme', 'error', server('«r.example»:8443'), { safe: `${ URL }:8443` }],
  ['server-url-not-https', 'error', server('«http://»r.example'), { safe: URL }],
  ['server-url-not-https', 'error', server('«https:/»r.example'), { safe: URL }],
  ['server-url-not-https', 'error', server('«http://»r.example:8080'), { options: [`${ URL }:8080`] }],
  ['server-url-credentials', 'error', server('https://«admin:pw@»r.example'), { options: [URL] }],
  ['server-url-invalid', 'error', server('https://«»')],
  ['server-url-invalid', 'error', server('https://«r.example:0»')],
  ['server-url-invalid', 'error', server('https://«fd00::1»')],
  ['server-url-trailing-slash', 'error', server(`${ URL }«//»`), { safe: URL }],
  ['server-url-path', 'error', server(`${ URL }«/dashboard/#/home»`), { safe: URL }],
  ['server-url-path', 'error', server(`${ URL }«?local»`), { safe: URL }],
  ['server-url-localhost', 'warning', server('https://«127.0.0.1»:8443')],
  ['server-url-localhost', 'warning', server('https://«rancher.localhost»')],
  ['server-url-in-cluster', 'warning', server('https://«rancher.cattle-system.svc.cluster.local»')],
];

flagsOn('serverUrl', FAULTS);
coversGroup('Server URL', FAULTS);

leavesAlone(['https://rancher', 'HTTPS://R.Example:443', 'https://203.0.113.10:8443', 'https://[2001:db8::1]', 'https://localhost.example', 'https://r.svc.example'].map(server));

it('is checked without a proxy, but not when it is unknown', () => {
  expect(checkConfig({ env: {}, serverUrl: `${ URL }/` }).map(({ code }) => code)).toEqual(['server-url-trailing-slash']);
  expect(checkConfig({ env: {} })).toEqual([]);
});
