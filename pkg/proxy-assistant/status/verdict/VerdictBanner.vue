<script setup lang="ts">
import { computed } from 'vue';
import type { Verdict } from '~/pkg/core/status/assess/types';
import { useT } from '~/shell/i18n';
import type { Status } from '../reading/live-status';
import type { UnreadGroup } from '../reading/unread-sources';
import { useAge } from '../use-age';
import StateCounts from './StateCounts.vue';
import { useAnnouncement } from './use-announcement';

const props = defineProps<{ status?: Status; unread: UnreadGroup[]; polledAt?: number }>();

// Nothing spins: without a GPU, the animation makes a large cluster take half as much CPU time again to load.
const LOOKS: Record<Verdict | 'checking', { colour: string; icon: string }> = {
  checking: { colour: 'default', icon: 'icon-search' },
  ok: { colour: 'success', icon: 'icon-checkmark' },
  problems: { colour: 'error', icon: 'icon-error' },
  'in-progress': { colour: 'info', icon: 'icon-refresh' },
  incomplete: { colour: 'warning', icon: 'icon-warning' },
};

const t = useT();
const pollAge = useAge(() => props.polledAt);
const assessment = computed(() => props.status?.assessment);
const phases = computed(() => props.status?.sources.map(({ state }) => state.phase) ?? []);
const loading = computed(() => phases.value.filter((phase) => phase === 'loading').length);
// What a role may never see does not make the rest less live. An outage does.
const isLive = computed(() => phases.value.includes('live') && !props.polledAt && props.unread.every(({ kind }) => kind === 'denied'));
const outage = computed(() => props.unread.find(({ kind }) => kind === 'failed'));
const outageAge = useAge(() => outage.value?.readAt);

// A problem is worth telling at once. Anything else waits until every source has answered.
const verdict = computed(() => !assessment.value || (loading.value && assessment.value.verdict !== 'problems') ? 'checking' : assessment.value.verdict);
const title = computed(() => t(`status.verdict.${ verdict.value }`));
const summary = computed(() => {
  if (!assessment.value) {
    return t('status.starting');
  }

  const total = phases.value.length;

  return verdict.value === 'checking' ? t('status.reading', { answered: total - loading.value, total }) : assessment.value.summary;
});
const summaryTellsRollout = computed(() => verdict.value === 'in-progress' || verdict.value === 'incomplete');
const announcement = useAnnouncement(() => title.value, () => summary.value);
</script>

<template>
  <div
    class="verdict"
    :style="{ borderColor: `var(--${ LOOKS[verdict].colour })`, background: `var(--${ LOOKS[verdict].colour }-banner-bg)` }"
    data-testid="proxy-verdict"
    :data-verdict="verdict"
    :data-loading="!status || loading > 0"
  >
    <div class="headline">
      <h3>
        <i
          class="icon"
          :class="LOOKS[verdict].icon"
          aria-hidden="true"
        />
        {{ title }}
      </h3>
      <p class="summary">
        {{ summary }}
      </p>
      <span
        v-if="isLive"
        class="live"
        data-testid="proxy-live"
      >{{ t('status.live') }}</span>
    </div>
    <p
      v-if="outage"
      data-testid="proxy-outage"
    >
      <b>{{ outage.reason }}</b>
      {{ outageAge && t('status.unread.lastRead', { age: outageAge }) }}
    </p>
    <label
      v-if="assessment?.rollout"
      class="rollout"
      data-testid="proxy-rollout"
    >
      <progress
        :value="assessment.rollout.done"
        :max="assessment.rollout.total"
      />
      <span :class="{ 'sr-only': summaryTellsRollout }">{{ t('status.rollout', assessment.rollout) }}</span>
    </label>
    <StateCounts
      v-if="assessment"
      :counts="assessment.counts"
    />
    <p
      v-if="pollAge"
      data-testid="proxy-polling"
    >
      {{ t('status.polling', { age: pollAge }) }}
    </p>
  </div>
  <p
    class="sr-only"
    role="status"
    data-testid="proxy-verdict-announcement"
  >
    {{ announcement }}
  </p>
</template>

<style lang="scss" scoped>
.verdict {
  display: grid;
  gap: 8px;
  padding: 12px 15px;
  border-left: 4px solid;
}

.headline {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 4px 12px;

  h3 {
    margin: 0;
    font-weight: 600;
  }
}

.summary {
  flex: 1 1 20em;
}

.live {
  font-size: 12px;
}

.rollout {
  display: flex;
  align-items: center;
  gap: 10px;
  color: inherit;

  progress {
    flex: 0 1 240px;
    accent-color: var(--info);
  }
}
</style>
