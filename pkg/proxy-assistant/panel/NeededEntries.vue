<script setup lang="ts">
import { useT } from '~/shell/i18n';
import { useNeededEntries } from './use-needed-entries';

const t = useT();
const { needed, editable, add } = useNeededEntries();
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
