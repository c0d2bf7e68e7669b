import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkDraft, draftOf, fixDraft } from '~/pkg/core/edit/profile-draft';
import { findProfiles } from '~/pkg/core/formats/read/read-profiles';
import { manifestsText, PROFILE_SETUP, profileConfigMap, profileText } from '~/pkg/core/formats/write/profile-manifests';
import { DC1, DC1_YAML, PROXY } from './examples';

it.each([
  DC1,
  { ...DC1, clusterSelector: {} },
  { ...DC1, clusterSelector: undefined },
  { ...DC1, username: 'CORP\\a b#c', clusterSelector: { matchLabels: { gpu: 'on' }, matchExpressions: [{ key: 'v', operator: 'In' as const, values: ['1.10', 'no'] }] } },
])('a profile comes back whole from its form and its manifests: %j', (profile) => {
  const text = profileText(checkDraft(draftOf(profile)).profile, DC1_YAML);

  expect(findProfiles(manifestsText([...PROFILE_SETUP, profileConfigMap('dc1', text)]), 'file')).toEqual([{ profile, source: 'file' }]);
  expect(parse(text, { version: '1.1' })).toEqual(parse(text));
});

it.each(['httpProxy', 'httpsProxy'])('a change to %s does not follow an anchor to the other', (field) => {
  const anchored = DC1_YAML.replace('httpProxy:', 'httpProxy: &proxy').replace(`httpsProxy: ${ PROXY }`, 'httpsProxy: *proxy');

  expect(parse(profileText({ ...DC1, [field]: 'http://new:3128' }, anchored)).spec).toMatchObject({ httpProxy: PROXY, httpsProxy: PROXY, [field]: 'http://new:3128' });
});

it('the wizard\'s fixes correct a draft, and add none of a cluster\'s own entries to it', () => {
  const draft = { ...draftOf(DC1), noProxy: '.corp.example,192.168.*' };
  const { profile, findings: [finding] } = checkDraft(draft);

  expect(profile).toBeUndefined();
  expect(fixDraft(draft, finding, finding.fixes[0])).toEqual({ ...draft, noProxy: '.corp.example,192.168.0.0/16' });
});

it.each([
  [{ selector: '' }, 'spec.clusterSelector'],
  [{ selector: 'site: dc1' }, 'spec.clusterSelector'],
  [{ nodeNetworks: ['172.20.8.0/2'] }, 'spec.nodeNetworks'],
  [{ username: '' }, 'spec.username'],
])('a draft with %j cannot be saved', (changes, path) => {
  expect(checkDraft({ ...draftOf(DC1), ...changes })).toMatchObject({ profile: undefined, problems: [{ path }] });
});
