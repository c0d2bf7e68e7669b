<script setup lang="ts">
import { computed, onMounted, ref } from 'vue';
import type { Row } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import NextStep from '../NextStep.vue';
import ObjectLink from '../ObjectLink.vue';
import NodeCheckDetail from '../node-job/NodeCheckDetail.vue';
import StepWithButton from '../repair/StepWithButton.vue';
import StateBadge from '../StateBadge.vue';
import { useStatusView } from '../status-view';
import ContainerValues from './ContainerValues.vue';
import HealthDetail from './HealthDetail.vue';

const props = defineProps<{ row: Row; columns: number }>();
const t = useT();
const view = useStatusView();
const root = ref<HTMLElement>();

// Two routes with one reason are told as one.
const routes = computed(() => props.row.routes?.agent.reason === props.row.routes?.service.reason ? undefined : props.row.routes);

onMounted(() => {
  if (view.leftFrom === props.row.id) {
    view.leftFrom = undefined;
    root.value?.scrollIntoView({ block: 'center' });
  }
});
</script>

<template>
  <tr
    ref="root"
    data-testid="proxy-row-detail"
  >
    <td :colspan="columns">
      <div class="detail">
        <dl v-if="routes">
          <template
            v-for="(route, name) in routes"
            :key="name"
          >
            <dt>{{ t(`status.table.column.${ name }`) }}</dt>
            <dd><StateBadge :state="route.state" /></dd>
            <dd>
              {{ route.reason }}
              <NextStep
                v-if="route.nextStep !== row.nextStep"
                :step="route.nextStep"
                :command="route.command"
                :subject="`${ row.name }, ${ t(`status.table.column.${ name }`) }`"
              />
            </dd>
          </template>
        </dl>
        <p v-if="row.reason !== routes?.agent.reason && row.reason !== routes?.service.reason">
          {{ row.reason }}
          <template v-if="row.history">
            {{ t('status.row.history') }}
          </template>
        </p>
        <StepWithButton
          :subject="row"
          :label="row.id"
        />
        <HealthDetail
          v-for="(health, index) in row.health"
          :key="index"
          :health="health"
        />
        <NodeCheckDetail
          v-if="row.nodeCheck"
          :check="row.nodeCheck"
        />
        <ContainerValues
          v-for="(container, index) in row.containers"
          :key="index"
          :container="container"
        />
        <p
          class="evidence"
          data-testid="proxy-evidence"
        >
          <span v-if="row.state !== 'not-needed'">{{ t('status.row.comparedWith', { source: row.comparedWith }) }}</span>
          <b v-if="row.evidence.length">{{ t('status.row.evidence') }}</b>
          <ObjectLink
            v-for="(object, index) in row.evidence"
            :key="index"
            :object="object"
            :row-id="row.id"
          />
        </p>
      </div>
    </td>
  </tr>
</template>

<style lang="scss" scoped>
.detail {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  margin: 0 0 5px 5px;
  padding-left: 15px;
  border-left: 2px solid var(--border);
}

dl {
  display: grid;
  grid-template-columns: max-content max-content minmax(0, 1fr);
  align-items: baseline;
  gap: 5px 10px;
}

dl, dd {
  margin: 0;
}

.evidence {
  display: flex;
  flex-wrap: wrap;
  column-gap: 10px;
}
</style>
