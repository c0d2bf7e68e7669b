<script setup lang="ts">
import type { Row, SharedCause } from '~/pkg/core/status/assess/types';
import { useT } from '~/shell/i18n';
import NextStep from '../NextStep.vue';
import StateBadge from '../StateBadge.vue';
import { causeKey } from '../table/select-rows';

const NAMES_SHOWN = 3;

const props = defineProps<{ causes: SharedCause[]; rows: Row[] }>();

/** The key of the cause whose rows alone the tables show. */
const chosen = defineModel<string>();
const t = useT();

function namesOf({ rowIds }: SharedCause): string {
  const names = rowIds.slice(0, NAMES_SHOWN).map((id) => props.rows.find((row) => row.id === id)?.name);

  return t('status.causes.names', { names: names.join(', '), more: rowIds.length - names.length });
}
</script>

<template>
  <section data-testid="proxy-causes">
    <h3>{{ t('status.causes.title') }}</h3>
    <ol class="list-unstyled">
      <li
        v-for="(cause, index) in causes"
        :key="causeKey(cause)"
        data-testid="proxy-cause"
      >
        <b>{{ index + 1 }}.</b>
        <StateBadge
          :state="cause.state"
          :count="cause.rowIds.length"
        />
        <div class="text">
          <p class="text-muted">
            {{ namesOf(cause) }}
          </p>
          <p>{{ cause.reason }}</p>
          <NextStep
            :step="cause.nextStep"
            :command="cause.command"
            :subject="t('status.causes.name', { number: index + 1 })"
          />
        </div>
        <button
          type="button"
          class="btn btn-sm"
          :class="chosen === causeKey(cause) ? 'role-primary' : 'role-secondary'"
          :aria-pressed="chosen === causeKey(cause)"
          @click="chosen = chosen === causeKey(cause) ? undefined : causeKey(cause)"
        >
          {{ t('status.causes.only') }}
        </button>
      </li>
    </ol>
  </section>
</template>

<style lang="scss" scoped>
h3 {
  margin-bottom: 5px;
}

ol {
  display: grid;
  gap: 10px;
  margin: 0;
}

li {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 5px 10px;
}

.text {
  flex: 1 1 24em;
  min-width: 0;
}
</style>
