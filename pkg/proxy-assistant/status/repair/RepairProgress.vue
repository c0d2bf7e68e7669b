<script setup lang="ts">
import { useT } from '~/shell/i18n';
import { useRepairs } from './use-repairs';

const ICONS = { running: 'icon-spinner icon-spin', done: 'icon-checkmark', failed: 'icon-error' };

const t = useT();
const repairs = useRepairs();
</script>

<template>
  <div
    role="status"
    :class="{ 'sr-only': !repairs?.started.size }"
  >
    <p
      v-for="[key, { repair, progress }] in repairs?.started"
      :key="key"
      data-testid="proxy-repair-progress"
      :data-state="progress.state"
    >
      <i
        class="icon"
        :class="ICONS[progress.state]"
        aria-hidden="true"
      />
      {{ t(`repair.${ repair.kind }.${ progress.state }`, { name: repair.name }) }}
      {{ progress.state === 'failed' ? progress.detail : '' }}
    </p>
  </div>
</template>
