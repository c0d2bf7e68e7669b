import { onBeforeUnmount, watchEffect } from 'vue';
import { useT } from '~/shell/i18n';
import type { Wizard } from '~/shell/wizard';
import type { ProxyForm } from '../panel/use-proxy-form';
import { wizardHasError } from './wizard-badge';

/** Badges the tab and holds Save. Save is disabled only while the reason shows beside it; otherwise a click is refused with the reason. */
export function useSaveGuard(wizard: Wizard, form: ProxyForm, reasonIsBesideSave: () => boolean): void {
  const t = useT();

  watchEffect(() => {
    wizardHasError.value = form.findings.some(({ severity }) => severity === 'error');
    wizard.setSaveDisabled(form.holdsSave && reasonIsBesideSave());
  });
  wizard.guardSave(() => form.holdsSave ? t('hold.refused', { reason: form.blocking[0]?.message ?? '' }) : undefined);

  // The YAML editor unmounts the tab, and saves text that the form's values no longer describe.
  onBeforeUnmount(() => {
    wizardHasError.value = false;
    wizard.setSaveDisabled(false);
    wizard.guardSave(() => undefined);
  });
}
