import { describe, expect, it } from 'vitest';
import { assess, codesOf } from './assess';
import { deployment, envList, helmJob, machine, management, mirrorPod, node, plan, podOf, provisioning, upgraderJob, waiting } from './objects';
import { ADDITIONS, COMPLETE, condition, CURRENT, FAILED, HASH_LABEL, K3S, NO_PROXY, OLD, OLD_PROXY, PROXY, RUNNING, through, UPDATE_FAILED, UPDATED, UPDATING } from './values';

const BEHIND = node('n1', { [HASH_LABEL]: 'earlier' });
const PLAN_ERROR = condition('PlanApplied', 'False', 'Error', 'error applying plan -- check rancher-system-agent.service logs on node for more information');
const reconciling = (message) => condition('Reconciled', 'Unknown', 'Waiting', message);

/** As system-upgrade-controller words it in pkg/upgrade/handle_batch.go. */
const failedOn = (name) => plan(CURRENT, {
  latestHash: 'latest',
  conditions: [condition('Complete', 'False', 'JobFailed', `Job cattle-system/apply failed on Node ${ name }: BackoffLimitExceeded: limit reached`)],
});

describe('the system agent\'s route', () => {
  const stuckJob = upgraderJob('n1', CURRENT, RUNNING);

  it.each([
    ['the Plan has the values and the node its hash', {}, 'delivered'],
    ['the node has an earlier hash', { downstream: [BEHIND] }, 'pending'],
    ['the node has no hash', { downstream: [node('n1', { [HASH_LABEL]: undefined })] }, 'pending'],
    ['the node has opted out of the Plan', { downstream: [node('n1', { [HASH_LABEL]: 'disabled' })] }, 'unknown'],
    ['the hash matches a Plan that has old values', { downstream: [plan(OLD)] }, 'unknown'],
    ['the hash matches a Plan that has no values', { downstream: [plan({})] }, 'unknown'],
    ['the Plan has old values during an update', { cluster: provisioning(CURRENT, { updated: UPDATING }), downstream: [plan(OLD)] }, 'pending'],
    ['the Plan says that its expired Job failed', { downstream: [BEHIND, failedOn('n1')] }, 'unknown'],
    ['the Plan says so of another node', { downstream: [BEHIND, failedOn('n10')] }, 'pending'],
    ['a new Job follows that failure', { downstream: [BEHIND, failedOn('n1'), upgraderJob('n1', CURRENT, RUNNING)] }, 'pending'],
    ['its Job is running', { downstream: [BEHIND, upgraderJob('n1', CURRENT, RUNNING)] }, 'pending'],
    ['its Job has failed', { downstream: [BEHIND, upgraderJob('n1', CURRENT, FAILED)] }, 'unknown'],
    ['its Job cannot pull its image', { downstream: [BEHIND, stuckJob, podOf(stuckJob, waiting('upgrade', 'ImagePullBackOff'))] }, 'unknown'],
    ['only another node\'s Job has failed', { downstream: [BEHIND, upgraderJob('n2', CURRENT, FAILED)] }, 'pending'],
    ['only a Job of an earlier Plan has failed', { downstream: [BEHIND, upgraderJob('n1', OLD, FAILED, 'earlier')] }, 'pending'],
    ['the Plan was not seen', { without: ['system-agent-upgrader'] }, 'unknown'],
    ['neither the Plan nor the node has a hash', { downstream: [plan(CURRENT, {}), node('n1', { [HASH_LABEL]: undefined })] }, 'unknown'],
    ['the controller refuses the Plan', { downstream: [plan(CURRENT, { latestHash: 'latest', conditions: [condition('LatestResolved', 'False')] })] }, 'unknown'],
  ])('when %s', (_, changes, state) => {
    expect(assess(changes).row('n1').routes.agent.state).toBe(state);
  });

  // A Plan has no observedGeneration: while its controller is down, new values stand beside the old hash.
  it('keeps the verdict from ok while the upgrade controller is down', () => {
    const status = { conditions: [condition('Available', 'False')] };

    expect(assess({ downstream: [deployment('cattle-system', 'system-upgrade-controller', [], { status })] }).verdict).toBe('incomplete');
  });

  it('takes nothing from the Windows Plan', () => {
    const downstream = [plan(CURRENT, { latestHash: 'latest' }, 'system-agent-upgrader-windows')];

    expect(assess({ downstream, without: ['system-agent-upgrader'] }).row('n1').routes.agent.state).toBe('unknown');
  });
});

describe('the service\'s route, with no static pod', () => {
  const FAILING = condition('Updated', 'Unknown', 'Waiting', 'failing worker machine(s) custom-1');

  it.each([
    ['Updated=True at the current generation', {}, [], 'delivered'],
    ['Updated=True at an earlier generation', { generation: 3 }, [], 'pending'],
    ['the same, with the generation as text', { generation: '3' }, [], 'pending'],
    ['Updated=True at no known generation', { observedGeneration: null }, [], 'unknown'],
    ['an update under way', { updated: UPDATING }, [], 'pending'],
    ['an update under way, and a Machine that awaits its turn', { updated: UPDATING }, [condition('Reconciled', 'True'), condition('PlanApplied', 'True')], 'pending'],
    ['a reconciled Machine and no Updated condition', { updated: condition('Ready', 'True') }, [condition('Reconciled', 'True')], 'unknown'],
    ['Updated=True, but a Machine that waits for its plan', {}, [reconciling('waiting for plan to be applied')], 'pending'],
    ['a failed update', { updated: UPDATE_FAILED }, [], 'unknown'],
    ['an update held up by failing machines', { updated: FAILING }, [], 'unknown'],
    ['a Machine whose plan failed', { updated: UPDATING }, [PLAN_ERROR], 'unknown'],
    ['a Machine that reports a failure while waiting', { updated: UPDATING }, [reconciling('failure while applying plan')], 'unknown'],
  ])('given %s', (_, options, conditions, state) => {
    const { row } = assess({ cluster: provisioning(CURRENT, { version: K3S, ...options }), local: [machine('custom-1', 'n1', conditions)] });

    expect(row('n1').routes.service.state).toBe(state);
  });

  it('takes nothing from the node-env annotation, which never holds the proxy', () => {
    const annotated = { ...node('n1'), metadata: { ...node('n1').metadata, annotations: { 'k3s.io/node-env': '{}' } } };

    expect(assess({ cluster: provisioning(CURRENT, { version: K3S }), downstream: [annotated] }).row('n1').state).toBe('delivered');
  });
});

describe('the service\'s route, shown by a static pod', () => {
  const LOWER = { http_proxy: PROXY, https_proxy: PROXY, no_proxy: NO_PROXY };
  const serviceState = (wanted, seen, options = {}) => assess({ env: wanted, cluster: provisioning(wanted, options), downstream: [mirrorPod('n1', seen)] }).row('n1').routes.service.state;

  it.each([
    ['the same values', CURRENT, CURRENT, 'confirmed'],
    ['a server\'s additions', CURRENT, through(PROXY, `${ NO_PROXY },${ ADDITIONS }`), 'confirmed'],
    ['entries in another order, and twice', CURRENT, through(PROXY, '10.0.0.0/8,localhost,localhost'), 'confirmed'],
    ['only the additions, where no list is wanted', { HTTPS_PROXY: PROXY }, { HTTPS_PROXY: PROXY, NO_PROXY: ADDITIONS }, 'confirmed'],
    ['both lists merged into one', { ...CURRENT, no_proxy: '.corp' }, through(PROXY, `${ NO_PROXY },.corp,${ ADDITIONS }`), 'confirmed'],
    ['lower-case names stored in upper case too', LOWER, { ...LOWER, ...CURRENT }, 'confirmed'],
    ['no CONTAINERD_ variable, which RKE2 is never given', { ...CURRENT, CONTAINERD_HTTPS_PROXY: OLD_PROXY }, CURRENT, 'confirmed'],
    ['other names that hold "proxy"', CURRENT, { ...CURRENT, RKE2_KUBE_PROXY_IMAGE: 'example/kube-proxy' }, 'confirmed'],
    ['another proxy', CURRENT, OLD, 'differs'],
    ['the old proxy in upper case beside the new in lower', LOWER, { ...LOWER, ...OLD }, 'differs'],
    ['only one of two proxies', CURRENT, { HTTP_PROXY: PROXY, NO_PROXY }, 'differs'],
    ['an entry too few', CURRENT, through(PROXY, `localhost,${ ADDITIONS }`), 'differs'],
    ['an entry too many', CURRENT, through(PROXY, `${ NO_PROXY },.corp`), 'differs'],
    ['no list', CURRENT, { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY }, 'differs'],
    ['a proxy where none is wanted', {}, OLD, 'differs'],
    ['nothing', CURRENT, {}, 'missing'],
    ['a lone NO_PROXY', CURRENT, { NO_PROXY: ADDITIONS }, 'missing'],
    ['a lone NO_PROXY where no proxy is wanted', {}, { NO_PROXY: ADDITIONS }, 'not-needed'],
  ])('that has %s', (_, wanted, seen, state) => {
    expect(serviceState(wanted, seen)).toBe(state);
  });

  it.each([
    ['under way', UPDATING, 'pending'],
    ['finished', UPDATED, 'differs'],
    ['failed', UPDATE_FAILED, 'differs'],
  ])('that has old values, with the update %s', (_, updated, state) => {
    expect(serviceState(CURRENT, OLD, { updated })).toBe(state);
  });

  it('is confirmed as soon as the node has switched', () => {
    expect(serviceState(CURRENT, CURRENT, { updated: UPDATING })).toBe('confirmed');
  });

  it('expects the additions of the cluster\'s own ranges and domain', () => {
    const rkeConfig = { machineGlobalConfig: { 'cluster-cidr': '172.20.0.0/16,fd00:1:0::/56', 'service-cidr': '172.21.0.0/16', 'cluster-domain': 'k8s.corp' } };

    expect(serviceState(CURRENT, through(PROXY, `${ NO_PROXY },.svc,.k8s.corp,172.20.0.0/16,fd00:1::/56,172.21.0.0/16`), { rkeConfig })).toBe('confirmed');
    expect(serviceState(CURRENT, through(PROXY, `${ NO_PROXY },${ ADDITIONS }`), { rkeConfig })).toBe('differs');
  });

  it('sets a component\'s extra variables aside', () => {
    const rkeConfig = { machineGlobalConfig: { 'kube-proxy-extra-env': [`HTTPS_PROXY=${ OLD_PROXY }`] } };
    const extra = { name: 'HTTPS_PROXY', value: OLD_PROXY };

    expect(serviceState(CURRENT, [...envList(CURRENT), extra], { rkeConfig })).toBe('confirmed');
    expect(serviceState(CURRENT, [...envList(CURRENT), extra])).toBe('differs');
  });

  it('takes the worst of a server\'s pods', () => {
    expect(assess({ downstream: [mirrorPod('n1', CURRENT), mirrorPod('n1', OLD, 'etcd')] }).row('n1').state).toBe('differs');
  });

  it.each([
    ['its name alone', { name: 'kube-proxy-n1' }, undefined],
    ['its labels and nodeName alone', { name: 'static', labels: { component: 'kube-proxy', tier: 'control-plane' } }, 'n1'],
  ])('knows a static pod by %s', (_, metadata, nodeName) => {
    const pod = mirrorPod('n1', OLD);

    expect(assess({ downstream: [{ ...pod, metadata, spec: { ...pod.spec, nodeName } }] }).row('n1').state).toBe('differs');
  });

  it('does not take a DaemonSet\'s kube-proxy for one', () => {
    const metadata = { name: 'kube-proxy-n1', namespace: 'kube-system', ownerReferences: [{ kind: 'DaemonSet', name: 'kube-proxy' }] };

    expect(assess({ downstream: [{ ...mirrorPod('n1', {}), metadata }] }).row('n1').state).toBe('delivered');
  });

  it.each([[OLD, 'differs', 'problems'], [CURRENT, 'unknown', 'incomplete']])('lists a node that only its static pod shows', (seen, state, verdict) => {
    const result = assess({ downstream: [mirrorPod('n2', seen)] });

    expect([result.row('n2')?.state, result.verdict]).toEqual([state, verdict]);
  });
});

describe('a node', () => {
  it.each([
    ['delivered', 'confirmed', [mirrorPod('n1', CURRENT)], 'delivered'],
    ['pending', 'confirmed', [BEHIND, mirrorPod('n1', CURRENT)], 'pending'],
    ['delivered', 'differs', [mirrorPod('n1', OLD)], 'differs'],
    ['pending', 'missing', [BEHIND, mirrorPod('n1', {})], 'missing'],
    ['unknown', 'confirmed', [plan(CURRENT, {}), mirrorPod('n1', CURRENT)], 'unknown'],
  ])('takes the worse of %s and %s', (agent, service, downstream, state) => {
    expect(assess({ downstream }).row('n1')).toMatchObject({ state, routes: { agent: { state: agent }, service: { state: service } } });
  });

  it('differs by a password alone, and shows neither', () => {
    const env = through('http://bob:Newer-Secret@proxy.example.com:3128');
    const row = assess({ env, downstream: [mirrorPod('n1', through('http://bob:Older-Secret@proxy.example.com:3128'))] }).row('n1');

    expect(row).toMatchObject({ state: 'differs', reason: expect.stringContaining('another password') });
    expect(JSON.stringify(row)).not.toContain('-Secret');
  });

  it.each([UPDATED, UPDATING])('keeps a removed proxy, whatever the update does, and names the files to edit', (updated) => {
    const row = assess({ env: {}, cluster: provisioning({}, { updated }), downstream: [mirrorPod('n1', OLD)] }).row('n1');

    expect(row).toMatchObject({ state: 'differs', code: 'left-behind' });
    expect(row.nextStep).toContain('/etc/systemd/system/rancher-system-agent.env');
    expect(row.nextStep).toContain('/var/lib/rancher/rke2/system-agent-installer/rke2-sa.env');
  });

  it('names the file in the cluster\'s own data directory', () => {
    const cluster = provisioning({}, { rkeConfig: { dataDirectories: { k8sDistro: '/opt/rke2' } } });

    expect(assess({ env: {}, cluster, downstream: [mirrorPod('n1', OLD)] }).row('n1').nextStep).toContain('/opt/rke2/system-agent-installer/rke2-sa.env');
  });

  it.each([
    ['one of two proxy variables', { HTTPS_PROXY: CURRENT.HTTPS_PROXY, NO_PROXY: CURRENT.NO_PROXY }, helmJob(CURRENT, COMPLETE)],
    ['a proxy that an upgrader Job delivered', {}, upgraderJob('n1', OLD, COMPLETE, 'earlier')],
  ])('is suspected on K3s of keeping %s', (_, env, sign) => {
    const { row, verdict } = assess({ env, cluster: provisioning(env, { version: K3S }), downstream: [sign] });

    expect([row('n1').code, verdict]).toEqual(['likely-left-behind', 'incomplete']);
  });

  it.each([[[], 'incomplete'], [[helmJob({ NO_PROXY: ADDITIONS }, COMPLETE)], 'ok']])('is suspected on K3s after a recorded removal, until a helm Job shows none: %#', (downstream, verdict) => {
    const cluster = provisioning({}, { version: K3S });
    const annotations = { 'proxy-assistant/facts': JSON.stringify({ version: 1, leftOnNodes: ['HTTPS_PROXY'] }) };

    expect(assess({ env: {}, cluster: { ...cluster, metadata: { ...cluster.metadata, annotations } }, downstream }).verdict).toBe(verdict);
  });

  it('is suspected of keeping a removed proxy on K3s while the newest helm Job has one', () => {
    const row = assess({ env: {}, cluster: provisioning({}, { version: K3S }), downstream: [helmJob(OLD, COMPLETE)] }).row('n1');

    expect(row).toMatchObject({ state: 'unknown', nextStep: expect.stringContaining('/etc/systemd/system/k3s-agent.service.env') });
  });

  it.each([
    [{ 'kubernetes.io/os': 'windows' }, undefined],
    [{}, { nodeInfo: { operatingSystem: 'windows' } }],
  ])('is unknown on Windows, whatever its labels say', (labels, status) => {
    expect(assess({ downstream: [node('n1', labels, status)] }).row('n1')).toMatchObject({ state: 'unknown', reason: expect.stringContaining('Windows') });
  });

  it.each([{}, { NO_PROXY }, { HTTPS_PROXY: '' }])('needs nothing when the cluster sets %j', (env) => {
    expect(assess({ env, downstream: [BEHIND, node('w1', { 'kubernetes.io/os': 'windows' })] }).nodes.map(({ state }) => state)).toEqual(['not-needed', 'not-needed']);
  });

  it('needs nothing in an imported cluster, whose hosts Rancher does not set', () => {
    expect(assess({ cluster: management(), without: ['system-agent-upgrader'] }).row('n1').state).toBe('not-needed');
  });

  it('shows beside its state that it is not ready', () => {
    expect(assess({ downstream: [node('n1', {}, { conditions: [condition('Ready', 'Unknown')] })] }).row('n1')).toMatchObject({ state: 'delivered', health: [{ code: 'not-ready' }] });
  });
});

describe('a Machine', () => {
  it.each([
    ['waiting for agent to check in and apply initial plan', 'system agent has not reported back'],
    ['waiting for probes: etcd, kubelet', 'image pull'],
    ['waiting for probes: calico, waiting for cluster agent to connect', 'cattle-cluster-agent has not connected'],
    ['failure while applying plan', 'failed'],
    ['something new', 'has not joined'],
  ])('that has not joined and says "%s" is put in plain words', (message, words) => {
    const { row, verdict } = assess({ local: [machine('custom-2', undefined, [reconciling(message)])] });

    expect(row('custom-2')).toMatchObject({ kind: 'Machine', state: 'unknown', reason: expect.stringContaining(words), health: [{ message: expect.stringContaining(message) }] });
    expect(verdict).toBe('incomplete');
  });

  it('shares one row with its Node, by nodeRef or by the Node\'s annotation', () => {
    const annotated = { ...node('n2'), metadata: { ...node('n2').metadata, annotations: { 'cluster.x-k8s.io/machine': 'custom-2' } } };
    const { nodes } = assess({ downstream: [annotated], local: [machine('custom-1', 'n1'), machine('custom-2', undefined)] });

    expect(nodes.map(({ name, evidence }) => [name, evidence.at(-1).name])).toEqual([['n1', 'custom-1'], ['n2', 'custom-2']]);
  });

  it('never proves delivery by itself', () => {
    expect(assess({ without: ['n1'], local: [machine('custom-1', 'n1')] }).row('n1').state).toBe('unknown');
  });

  it('keeps the verdict from ok when its plan failed, although the node shows the values', () => {
    const { row, verdict } = assess({ downstream: [mirrorPod('n1', CURRENT)], local: [machine('custom-1', 'n1', [PLAN_ERROR])] });

    expect([codesOf(row('n1').health), verdict]).toEqual([['delivery-failed'], 'incomplete']);
  });

  it('gives way to its successor on the same Node, in either order', () => {
    const replaced = machine('custom-0', 'n1', [PLAN_ERROR]);
    const local = [{ ...replaced, metadata: { ...replaced.metadata, deletionTimestamp: '2026-01-01T00:00:00Z' } }, machine('custom-1', 'n1')];

    expect([assess({ local }).verdict, assess({ local: local.toReversed() }).verdict]).toEqual(['ok', 'ok']);
  });

  it('is left out when it is another cluster\'s, and kept when it names none', () => {
    const namesake = { ...machine('c', undefined), metadata: { ...machine('c', undefined).metadata, namespace: 'other-workspace' } };
    const unmarked = { ...machine('b', undefined), metadata: { name: 'b' } };

    expect(assess({ local: [machine('a', undefined, [], 'shop-eu'), unmarked, namesake] }).nodes.map(({ name }) => name)).toEqual(['b', 'n1']);
  });

  it('is missed when the cluster waits for one and none was given', () => {
    const updated = condition('Updated', 'Unknown', 'Waiting', 'configuring worker node(s) custom-2: waiting for agent to check in and apply initial plan');
    const { verdict, notices } = assess({ cluster: provisioning(CURRENT, { updated }), downstream: [mirrorPod('n1', CURRENT)] });

    expect(verdict).toBe('incomplete');
    expect(notices[0].message).toContain('custom-2');
  });
});
