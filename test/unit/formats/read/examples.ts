import { checkConfig } from '~/pkg/core/check/check-config';
import { readConfig } from '~/pkg/core/formats/read/read-config';
import { piecesOf } from '~/pkg/core/formats/write/exported-env';

export const PROXY = 'http://proxy.example.com:3128';
export const LIST = 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local';
export const PLAIN = { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY: LIST };

export const asMap = (env) => Object.fromEntries(env.map(({ name, value }) => [name, value]));
export const valuesOf = (source) => asMap(readConfig(source)[0].input.env);
export const notesOf = (source) => readConfig(source)[0].notes.join('\n');

export function refusalOf(source) {
  try {
    return `read as ${ JSON.stringify(readConfig(source)) }`;
  } catch (error) {
    return `${ error.name }: ${ error.message }`;
  }
}

/** A variable's value with «marks» around each unknown part. */
export const marked = (entry) => piecesOf(entry).map(({ text, isKnown }) => isKnown ? text : `«${ text }»`).join('');
export const markedValues = ({ input }) => Object.fromEntries(input.env.map((entry) => [entry.name, marked(entry)]));

/** The codes of the errors and warnings in one set of settings, those of its text included. */
export const alarmsOf = ({ input, findings = [] }) => [...findings, ...checkConfig(input)].filter(({ severity }) => severity !== 'hint').map(({ code }) => code);

export const envLines = (env = PLAIN, indent = '') => Object.entries(env).map(([name, value]) => `${ indent }${ name }=${ value }\n`).join('');
