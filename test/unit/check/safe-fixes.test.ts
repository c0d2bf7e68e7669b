import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyFixes } from '~/pkg/core/check/apply-fixes';
import { routeFor } from '~/pkg/core/proxy/routing/route-for';

// routeFor is itself held to what real Go and curl did: see test/unit/proxy.
const CLIENTS = ['go1.15', 'go1.26', 'curl7.76.1', 'curl8.14.1'];
const HOSTS = ['example.org', 'git.corp.example', 'corp.example', '192.168.0.9', '172.20.1.1', 'localhost', '[fd00::1]'];
const settings = { seed: Number(process.env.SEED ?? 3128), numRuns: Number(process.env.RUNS ?? 200) };

const LONG_LIST = Array.from({ length: 256 }, (_, host) => `192.168.0.${ host }`).join(',');
const SOUND = ['localhost', '.svc', '.corp.example', 'corp.example', '10.0.0.0/8', '172.20.0.0/16', '172.20.1.1', 'fd00::1', '', LONG_LIST];
const FAULTY = ['*.corp.example', '192.168.*', 'https://git.corp.example/', 'git.corp.example:443', ' corp.example', '172.20.1.1/16', '[fd00::1]'];

const spelled = (name) => fc.constantFrom([name], [name.toLowerCase()], [name, name.toLowerCase()]);
const variable = (name, value) => fc.tuple(spelled(name), value, value, fc.boolean())
  .map(([names, first, second, differ]) => names.map((each, index) => ({ name: each, value: index && differ ? second : first })));
const optional = (arbitrary) => fc.oneof(arbitrary, fc.constant([]));
const proxy = fc.constantFrom('http://a.example:3128', 'a.example:3128', 'http://b.example:3128/');
const envWith = (entries) => fc.tuple(
  optional(variable('HTTP_PROXY', proxy)),
  optional(variable('HTTPS_PROXY', proxy)),
  optional(variable('ALL_PROXY', proxy)),
  optional(variable('NO_PROXY', fc.array(fc.constantFrom(...entries), { maxLength: 4 }).map((list) => list.join(',')))),
).map((groups) => groups.flat());

/** `direct`, or the host of the proxy. */
function routes(env) {
  return Object.fromEntries(CLIENTS.flatMap((client) => HOSTS.flatMap((host) => ['http', 'https'].map((scheme) => {
    const { via, variable: name } = routeFor(env, `${ scheme }://${ host }/`, client);

    return [`${ client } ${ scheme } ${ host }`, via === 'proxy' ? /\w\.example/.exec(env.findLast((entry) => entry.name === name).value)[0] : via];
  }))));
}

const has = (env, name) => env.some((entry) => entry.name.toUpperCase() === name && /\w/.test(entry.value));

/** The two routes that a fix is meant to change: HTTPS with no proxy at all, and localhost with no list at all. */
const isTheProblem = (env, route, before) => (route.includes(' https ') && !has(env, 'HTTPS_PROXY') && before === 'direct') || (route.endsWith('localhost') && !has(env, 'NO_PROXY'));

function changes(env) {
  const [before, after] = [env, applyFixes({ env }).env].map(routes);

  return Object.keys(before).filter((route) => before[route] !== after[route] && !isTheProblem(env, route, before[route])).map((route) => `${ route }: ${ before[route] } to ${ after[route] }`);
}

it('with sound entries, no client\'s route changes', () => fc.assert(fc.property(envWith(SOUND), (env) => {
  expect(changes(env)).toEqual([]);
}), settings));

it('a corrected entry only sends direct what it was meant to', () => fc.assert(fc.property(envWith([...SOUND, ...FAULTY]), (env) => {
  expect(changes(env).filter((change) => !change.endsWith(' to direct') || change.includes('example.org'))).toEqual([]);
}), settings));
