<script setup lang="ts">
import type { NodeCheck } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import PlainTable from '../../ui/PlainTable.vue';
import { useAge } from '../use-age';

const ICONS = { PASS: 'icon-checkmark text-success', WARN: 'icon-warning text-warning', FAIL: 'icon-error text-error' };

const props = defineProps<{ check: NodeCheck }>();
const t = useT();
const age = useAge(() => Date.parse(props.check.checkedAt));
</script>

<template>
  <div data-testid="proxy-node-check-result">
    <p>
      <b>{{ t('nodeProbe.checked', { age }) }}</b>
      {{ check.lines.length ? '' : check.summary }}
    </p>
    <PlainTable
      v-if="check.lines.length"
      class="lines"
      :headers="[t('nodeProbe.subject'), t('nodeProbe.result')]"
      :label="t('nodeProbe.results')"
    >
      <tr
        v-for="(line, index) in check.lines"
        :key="index"
        :data-status="line.status"
      >
        <th scope="row">
          {{ line.subject }}
        </th>
        <td>
          <i
            class="icon"
            :class="ICONS[line.status]"
            role="img"
            :aria-label="t(`nodeProbe.status.${ line.status }`)"
          />
          {{ line.message }}
        </td>
      </tr>
    </PlainTable>
  </div>
</template>

<style lang="scss" scoped>
.lines :deep(th:first-child) {
  width: 40%;
}
</style>
