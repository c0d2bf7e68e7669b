import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { readProfiles, type ProfilesRead } from '~/pkg/client/profiles';
import { pinia } from '../pinia';

const useStore = defineStore('proxy-profiles', () => {
  /** Absent until the first answer. */
  const read = shallowRef<ProfilesRead>();
  let latest: Promise<ProfilesRead> | undefined;

  async function load(): Promise<void> {
    const request = readProfiles();

    latest = request;
    const result = await request;

    if (latest === request) {
      read.value = result;
    }
  }

  return { read, load };
});

export const useProfilesStore = (): ReturnType<typeof useStore> => useStore(pinia);
