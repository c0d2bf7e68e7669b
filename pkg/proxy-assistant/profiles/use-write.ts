import { reactive } from 'vue';
import { describeFailure } from '~/pkg/client/api-error';

interface Write {
  busy: boolean;
  /** Empty unless the last request failed. */
  error: string;
  /** Gives nothing when the request fails, or when another is under way. */
  run<Result>(request: () => Promise<Result>): Promise<Result | undefined>;
}

/** The state of a button that sends a request. */
export function useWrite(): Write {
  const write: Write = reactive({
    busy: false,
    error: '',
    async run<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
      if (write.busy) {
        return undefined;
      }
      Object.assign(write, { busy: true, error: '' });
      try {
        return await request();
      } catch (error) {
        write.error = describeFailure(error).message;

        return undefined;
      } finally {
        write.busy = false;
      }
    },
  });

  return write;
}
