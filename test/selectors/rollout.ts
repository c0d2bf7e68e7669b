const NAMES = [
  'open',
  'profile',
  'password',
  'entries',
  'wave-size',
  'review',
  'problem',
  'notice',
  'confirmation',
  'summary',
  'start',
  'status',
  'row',
  'pause',
  'again',
  'leave-out',
  'offer',
  'restore',
  'credentials',
  'close',
] as const;

export const rollout = { panel: 'proxy-rollout', ...Object.fromEntries(NAMES.map((name) => [name, `proxy-rollout-${ name }`])) as Record<typeof NAMES[number], string> };
