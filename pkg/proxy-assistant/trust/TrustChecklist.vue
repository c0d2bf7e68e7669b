<script setup lang="ts">
import { computed, onBeforeUnmount, shallowRef } from 'vue';
import { readServerTrust } from '~/pkg/client/server-trust';
import { trustedCaOf } from '~/pkg/core/cluster/trusted-ca';
import { trustChecklist, type ServerTrust } from '~/pkg/core/diagnose/trust/checklist';
import type { ClusterContext } from '~/pkg/core/model/cluster-context';
import { useT } from '~/shell/i18n';
import TrustItem from './TrustItem.vue';

const props = defineProps<{ context: ClusterContext }>();
const t = useT();
const server = shallowRef<ServerTrust>();
const closed = new AbortController();
const pem = computed(() => trustedCaOf(props.context.input));
const items = computed(() => trustChecklist(props.context, pem.value, { server: server.value }));

readServerTrust(closed.signal).then((read) => server.value = read);
onBeforeUnmount(() => closed.abort());
</script>

<template>
  <div data-testid="proxy-trust-checklist">
    <p class="mb-10">
      {{ t('trust.checklistHelp') }}
    </p>
    <TrustItem
      v-for="item in items"
      :key="item.id"
      :item="item"
      :pem="pem"
    />
  </div>
</template>
