import fc from 'fast-check';

const AWKWARD = [...'ab1 \t\n"\'`\\$%{}[],:#&*!|>=@é“”😀', '${', '%{', '$${', '$(id)', ': ', ' #', '\\,', '\u001B', '\u0085', '\u2028'];

/** Values that some format would take for its own syntax. */
const awkwardValue = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: fc.constantFrom(...AWKWARD), minLength: 1, maxLength: 10 }) },
  fc.constantFrom('no', 'null', '3128', '1:30', '*.corp,a', '[::1],a', '{a,b}', 'http://bob:p%40ss@proxy:3128', '.svc,10.0.0.0/8'),
);

export const envOf = (http, https, noProxy) => [{ name: 'HTTP_PROXY', value: http }, { name: 'HTTPS_PROXY', value: https }, { name: 'NO_PROXY', value: noProxy }];

export const awkwardEnv = fc.oneof(
  fc.tuple(awkwardValue, awkwardValue, awkwardValue).map((values) => envOf(...values)),
  fc.tuple(awkwardValue, awkwardValue).map(([password, entry]) => envOf(`http://b:${ password }@p:1`, `http://b:${ password }@p:1`, `a,${ entry }`)),
);
