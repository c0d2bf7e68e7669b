import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { exportConfig } from '~/pkg/core/formats/write/export-config';
import { HELM_PACKAGE } from '~/scripts/catalog/tools';
import { condaPrograms } from '~/scripts/setup/programs';
import { awkwardEnv } from '../../unit/formats/write/values';

const helm = path.join(condaPrograms(HELM_PACKAGE), 'helm');
const chart = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-chart-'));

// Like Rancher's chart, this puts `proxy` and `noProxy` into YAML without quotes. It prints what Helm's own parser makes of that.
const TEMPLATE = `{{- define "env" -}}
env:
{{- if .Values.proxy }}
{{- range $name := list "HTTP_PROXY" "HTTPS_PROXY" "NO_PROXY" }}
- name: {{ $name }}
  value: {{ ternary $.Values.noProxy $.Values.proxy (eq $name "NO_PROXY") }}
{{- end }}
{{- end }}
{{- end -}}
result: {{ concat ((include "env" . | fromYaml).env | default list) (.Values.extraEnv | default list) | toJson | b64enc }}
`;

fs.mkdirSync(path.join(chart, 'templates'));
fs.writeFileSync(path.join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: stand-in\nversion: 1.0.0\n');
fs.writeFileSync(path.join(chart, 'templates/env.yaml'), TEMPLATE);
afterAll(() => fs.rmSync(chart, { recursive: true }));

function render(args, input = '') {
  const output = execFileSync('sh', ['-c', `"$0" template "$1" ${ args }`, helm, chart], { input, encoding: 'utf8' });

  return JSON.parse(Buffer.from(/result: (\S+)/.exec(output)[1], 'base64').toString());
}

const exported = (env, format) => exportConfig({ input: { env } }, format, { includePassword: true }).text;

it.each([
  ['values', (env) => render('--values -', exported(env, 'helm-values'))],
  ['--set arguments', (env) => render(exported(env, 'helm-arguments'))],
  // Helm and kubectl share their YAML parser.
  ['YAML of a cluster', (env) => render('--values -', exported(env, 'cluster-yaml').replace(/^[^]*?\n {2}agentEnvVars:/, 'extraEnv:'))],
])('real Helm reads the exported %s to the same variables', (_, read) => {
  fc.assert(fc.property(awkwardEnv, (env) => {
    expect(read(env)).toEqual(env);
  }), { seed: 1, numRuns: 40 });
});
