import { importTypes } from '@rancher/auto-import';
import { addManagerPage } from '~/shell/navigation';
import { addDetailTab, addWizardTab, type IPlugin } from '~/shell/plugin';
import icon from './icon.svg';
import metadata from './package.json';
import { wizardHasError } from './wizard/wizard-badge';

export default function (plugin: IPlugin): void {
  importTypes(plugin);
  plugin.metadata = { ...metadata, icon };

  plugin.addL10n('en-us', () => import('./status/en-us.yaml'));
  plugin.addL10n('en-us', () => import('./diagnose/en-us.yaml'));
  plugin.addL10n('en-us', () => import('./export/en-us.yaml'));
  plugin.addL10n('en-us', () => import('./overview/en-us.yaml'));
  plugin.addL10n('en-us', () => import('./report/en-us.yaml'));

  addWizardTab(plugin, {
    name: 'proxy',
    labelKey: 'proxyAssistant.tab',
    weight: -1,
    error: wizardHasError,
    component: () => import('./wizard/WizardTab.vue'),
  });
  addDetailTab(plugin, { name: 'proxy-status', labelKey: 'proxyAssistant.tab', weight: 1, component: () => import('./cluster-tab/ClusterTab.vue') });
  addManagerPage(plugin, { name: 'proxy-overview', labelKey: 'proxyAssistant.overview.title', component: () => import('./overview/OverviewPage.vue') });
}
