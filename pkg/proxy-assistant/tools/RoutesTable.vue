<script setup lang="ts">
import { computed, ref } from 'vue';
import { clientsOf, remarkOn, routeRow, routesTable } from '~/pkg/core/cluster';
import type { ClusterContext } from '~/pkg/core/model';
import { LabeledInput } from '~/shell/components';
import { useT } from '~/shell/i18n';
import PlainTable from '../ui/PlainTable.vue';

const props = defineProps<{ context: ClusterContext }>();
const t = useT();
const address = ref('');
const clients = computed(() => clientsOf(props.context.input));
const headers = computed(() => [t('routes.destination'), ...clients.value.map((client) => t(`routes.client.${ client }`))]);

const rows = computed(() => {
  const tried = address.value.trim() ? [{ ...routeRow(props.context.input, address.value.trim()), id: 'tried', label: t('routes.tried') }] : [];

  return [...tried, ...routesTable(props.context.input)].map((row) => ({ ...row, remark: remarkOn(row) }));
});
</script>

<template>
  <div data-testid="proxy-routes">
    <LabeledInput
      v-model:value="address"
      :label="t('routes.try')"
      :placeholder="t('routes.tryExample')"
      data-testid="proxy-try-address"
      spellcheck="false"
    />
    <PlainTable
      :label="t('tools.routes')"
      :headers="headers"
    >
      <tr
        v-for="row in rows"
        :key="row.id"
        :class="{ concern: row.remark }"
        :data-route="row.id"
      >
        <th scope="row">
          {{ row.label }}
          <small>{{ row.url }}</small>
          <strong v-if="row.remark">
            <i
              class="icon icon-warning"
              aria-hidden="true"
            />
            {{ t(`routes.remark.${ row.remark }`) }}
          </strong>
        </th>
        <td
          v-for="client in clients"
          :key="client"
        >
          {{ t(`routes.via.${ row.routes[client].via }`) }}
          <small>{{ row.routes[client].reason }}</small>
        </td>
      </tr>
    </PlainTable>
    <p v-if="clients.length > 1">
      {{ t('routes.whoCalls') }}
    </p>
  </div>
</template>

<style lang="scss" scoped>
.concern {
  background: var(--warning-banner-bg);
}
</style>
