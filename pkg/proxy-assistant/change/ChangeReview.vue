<script setup lang="ts">
import type { ChangeReview } from '~/pkg/core/edit/review/review-change';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import CodeBlock from '../ui/CodeBlock.vue';
import CopyButton from '../ui/CopyButton.vue';
import PanelSection from '../ui/PanelSection.vue';
import PlainTable from '../ui/PlainTable.vue';

defineProps<{ review: ChangeReview }>();
const t = useT();
</script>

<template>
  <PanelSection
    :title="t('review.title')"
    data-testid="proxy-review"
  >
    <PlainTable
      :label="t('review.variables')"
      :headers="[t('review.variable'), t('review.before'), t('review.after')]"
    >
      <tr
        v-for="{ name, before, after, passwordChanged, entries } in review.variables"
        :key="name"
      >
        <th scope="row">
          {{ name }}
        </th>
        <template v-if="entries">
          <td>{{ entries.removed.length ? t('review.removed', { entries: entries.removed.join(', ') }) : '' }}</td>
          <td>{{ entries.added.length ? t('review.added', { entries: entries.added.join(', ') }) : '' }}</td>
        </template>
        <template v-else>
          <td>{{ before || t('review.unset') }}</td>
          <td>
            {{ after || t('review.unset') }}
            <small v-if="passwordChanged">{{ t('review.passwordChanged') }}</small>
          </td>
        </template>
      </tr>
    </PlainTable>
    <PlainTable
      v-if="review.routes.length"
      :label="t('review.routes')"
      :headers="[t('review.route'), t('review.before'), t('review.after')]"
    >
      <tr
        v-for="({ label, url, clients, before, after }, index) in review.routes"
        :key="index"
      >
        <th scope="row">
          {{ label }} ({{ url }})
          <small>{{ clients.map((client) => t(`routes.client.${ client }`)).join('; ') }}</small>
        </th>
        <td>{{ t(`routes.via.${ before }`) }}</td>
        <td>{{ t(`routes.via.${ after }`) }}</td>
      </tr>
    </PlainTable>
    <ul class="effects">
      <li v-if="!review.routes.length">
        {{ t('review.sameRoutes') }}
      </li>
      <li
        v-for="effect in review.effects"
        :key="effect"
      >
        {{ effect }}
      </li>
    </ul>
    <Banner
      v-for="{ code, message, command } in review.warnings"
      :key="code"
      color="warning"
      :data-code="code"
    >
      <div class="warning-text">
        {{ message }}
        <template v-if="command">
          <CodeBlock
            :text="command"
            :label="t('review.command')"
          />
          <CopyButton :text="command" />
        </template>
      </div>
    </Banner>
  </PanelSection>
</template>

<style lang="scss" scoped>
.effects {
  margin: 10px 0;
  padding-left: 20px;
  line-height: 1.6;
}

.warning-text {
  flex: 1;
  min-width: 0;
}
</style>
