import { maskSecrets } from '../pkg/core/proxy/secrets/mask';
import { median, type Measurement } from './measurement';

const SIZE = 700_000;
const ENV = { HTTPS_PROXY: 'http://user:Blue%23Heron7@proxy.example.com:3128' };

/** Each is repeated into one line. All but the first two almost match a pattern, which is the costly case. */
const UNITS = {
  'JSON with URLs': '{"url":"https://registry.example.com:5000/v2/app/manifests/1"},',
  'URLs with passwords': 'http://user:Blue%23Heron7@proxy.example.com:3128 ',
  'URLs that never end': '://a:1/',
  'names and colons': ',a:',
  'options and open quotes': ' -U "a:token=\\"',
  'encoded URLs': '%2F%2Fa%3A',
};

function timeToMask(unit: string, size: number): number {
  const text = unit.repeat(size / unit.length);

  return median([1, 2, 3].map(() => {
    const start = performance.now();

    maskSecrets(text, ENV);

    return performance.now() - start;
  }));
}

export default async (): Promise<Measurement[]> => Object.entries(UNITS).flatMap(([name, unit]) => {
  const [once, fourTimes] = [timeToMask(unit, SIZE), timeToMask(unit, 4 * SIZE)];

  return [
    { name: `Mask 700 kB: ${ name }`, value: once, unit: 'ms' },
    { name: `Four times the text: ${ name }`, value: fourTimes / once, unit: '×', target: 6, detail: `${ Math.round(fourTimes) } ms` },
  ];
});
