import { expect, it } from 'vitest';
import { detailTabLocation } from '~/shell/plugin';

it.each([
  ['v2.11.16', 'tab'],
  ['v2.12.5', 'tab'],
  ['v2.12.6', 'resource-detail-page'],
  ['v2.13.1', 'tab'],
  ['v2.13.2', 'resource-detail-page'],
  ['v2.14.0-rc1', 'resource-detail-page'],
  ['v2.15-abc123-head', 'resource-detail-page'],
  ['dev', 'tab'],
  [undefined, 'tab'],
])('on Rancher %s the detail tab goes to %s', (version, location) => {
  expect(detailTabLocation(version)).toBe(location);
});
