<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { readClusterLists } from '~/pkg/client/cluster-lists';
import type { StoredProfile } from '~/pkg/client/profiles';
import { mayWriteProfiles } from '~/pkg/client/save-profile';
import { manifestsText, PROFILE_SETUP, profileConfigMap } from '~/pkg/core/formats/write/profile-manifests';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import { downloadText } from '../ui/download';
import PageHeading from '../ui/PageHeading.vue';
import DeleteProfile from './DeleteProfile.vue';
import ProfileEditor from './ProfileEditor.vue';
import { useProfilesStore } from './profiles-store';
import ProfileTable from './ProfileTable.vue';

const t = useT();
const store = useProfilesStore();
const task = shallowRef<{ name: 'edit'; stored?: StoredProfile } | { name: 'delete'; stored: StoredProfile }>();
const notice = ref('');
const mayWrite = ref<boolean>();
/** The Cluster objects that the user may see. Absent until both lists are read. */
const clusters = shallowRef<object[]>();
const heading = ref<InstanceType<typeof PageHeading>>();

// Before the first profile there is no RoleBinding, so everyone but an administrator is refused.
const stored = computed(() => store.read?.stored ?? (store.read?.failure?.kind === 'forbidden' ? [] : undefined));

store.load();
// If the question fails, the buttons are offered, and Kubernetes still decides.
mayWriteProfiles().catch(() => true).then((allowed) => void (mayWrite.value = allowed));
readClusterLists().then((lists) => void (clusters.value = lists.failures.length ? undefined : lists.clusters.flatMap(({ holder }) => holder ?? [])));

function start(next: typeof task.value): void {
  notice.value = '';
  task.value = next;
  heading.value?.focus();
}

function finish(message: string = ''): void {
  start(undefined);
  notice.value = message;
  store.load();
}

function download(): void {
  const configMaps = stored.value?.map(({ source, text }) => profileConfigMap(source, text)) ?? [];

  downloadText('proxy-profiles.yaml', manifestsText([...PROFILE_SETUP, ...configMaps]), 'application/yaml');
}
</script>

<template>
  <div data-testid="proxy-profiles">
    <PageHeading
      ref="heading"
      :title="t('profiles.title')"
      :text="t('profiles.scope')"
    >
      <template v-if="!task && stored">
        <button
          type="button"
          class="btn role-secondary"
          data-testid="proxy-profiles-download"
          @click="download"
        >
          {{ t('profiles.downloadAll') }}
        </button>
        <button
          v-if="mayWrite"
          type="button"
          class="btn role-primary"
          data-testid="proxy-profiles-create"
          @click="start({ name: 'edit' })"
        >
          {{ t('profiles.create') }}
        </button>
      </template>
    </PageHeading>
    <Banner
      v-if="notice"
      color="success"
      role="status"
      data-testid="proxy-profiles-notice"
    >
      {{ notice }}
    </Banner>

    <ProfileEditor
      v-if="task?.name === 'edit'"
      :stored="task.stored"
      :clusters="clusters"
      @done="finish"
    />
    <DeleteProfile
      v-else-if="task?.name === 'delete'"
      :stored="task.stored"
      @done="finish"
    />
    <ProfileTable
      v-else-if="store.read?.set && stored?.length"
      :stored="stored"
      :set="store.read.set"
      :clusters="clusters"
      :may-write="mayWrite"
      @edit="start({ name: 'edit', stored: $event })"
      @delete="start({ name: 'delete', stored: $event })"
    />
    <p
      v-else-if="stored"
      data-testid="proxy-profiles-empty"
    >
      {{ t(store.read?.failure ? 'profiles.noneVisible' : 'profiles.none') }}
    </p>
    <Banner
      v-else-if="store.read?.failure"
      color="error"
      role="alert"
    >
      {{ t('profiles.unread') }} {{ store.read.failure.message }}
    </Banner>
    <p
      v-else
      role="status"
    >
      {{ t('profiles.loading') }}
    </p>
  </div>
</template>
