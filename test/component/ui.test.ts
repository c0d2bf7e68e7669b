import { flushPromises } from '@vue/test-utils';
import { expect, it, vi } from 'vitest';
import { h } from 'vue';
import ErrorBoundary from '~/pkg/proxy-assistant/ui/ErrorBoundary.vue';
import TextWithCode from '~/pkg/proxy-assistant/ui/TextWithCode.vue';
import { mountView } from './host';

it('shows an error of ours in place, and keeps it from the dashboard', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const broken = { setup: () => () => JSON.parse('{') };
  const { wrapper } = await mountView(ErrorBoundary, { slots: { default: () => h(broken) } });

  await flushPromises();
  expect(wrapper.find('[role=alert]').exists()).toBe(true);
  expect(logged).toHaveBeenCalledOnce();
});

it('keeps markup in a message as text', async () => {
  const { wrapper } = await mountView(TextWithCode, { props: { text: '<b>Run</b> `<img src=x>`' } });

  expect(wrapper.find('b, img').exists()).toBe(false);
  expect(wrapper.get('code').text()).toBe('<img src=x>');
});
