<script setup lang="ts">
import { computed } from 'vue';
import { neededEntries } from '~/pkg/core/config/needed-entries';
import { addNoProxyEntries, isSetByReference } from '~/pkg/core/editing/edit-variables';
import { useT } from '~/shell/i18n';
import ActionRow from '../ui/ActionRow.vue';
import { keepFocusInSection } from '../ui/keep-focus';
import { usePanel } from './use-panel';

const t = useT();
const { form, mode } = usePanel();
const needed = computed(() => neededEntries(form.context.input));
const missing = computed(() => needed.value.filter(({ covered, optional }) => !covered && !optional).map(({ entry }) => entry));
const editable = computed(() => mode === 'edit' && !isSetByReference(form.env, 'NO_PROXY'));

function add(event: Event, entries: string[]): void {
  keepFocusInSection(event);
  form.env = addNoProxyEntries(form.env, entries);
}
</script>

<template>
  <ul
    class="needed"
    data-testid="proxy-needed"
  >
    <li
      v-for="{ entry, reason, covered, optional } in needed"
      :key="entry"
    >
      <span>
        <i
          class="icon"
          :class="covered ? 'icon-checkmark text-success' : 'icon-minus'"
          aria-hidden="true"
        />
        {{ t(covered ? 'needed.covered' : optional ? 'needed.optional' : 'needed.missing') }}
      </span>
      <span class="entry">{{ entry }}</span>
      <span class="reason">
        {{ reason }}
        <button
          v-if="editable && optional && !covered"
          type="button"
          class="btn btn-sm role-link"
          :aria-label="t('needed.addOne', { entry })"
          @mousedown.prevent
          @click="add($event, [entry])"
        >{{ t('needed.add') }}</button>
      </span>
    </li>
  </ul>
  <ActionRow v-if="editable && missing.length">
    <button
      type="button"
      class="btn btn-sm role-primary"
      data-testid="proxy-add-needed"
      @mousedown.prevent
      @click="add($event, missing)"
    >
      {{ t('needed.addAll', { count: missing.length }) }}
    </button>
  </ActionRow>
</template>

<style lang="scss" scoped>
.needed {
  display: grid;
  grid-template-columns: max-content fit-content(35%) 1fr;
  align-items: baseline;
  gap: 6px 16px;
  margin: 10px 0;
  padding: 0;
  list-style: none;

  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: baseline;
  }
}

.entry {
  font-family: monospace;
  overflow-wrap: anywhere;
}

.reason {
  color: var(--input-label);
  overflow-wrap: anywhere;

  .btn {
    min-height: 0;
    line-height: inherit;
  }
}
</style>
