import type { Locator, Page } from '@playwright/test';
import type { Sandbox } from '../../../sandbox/start-sandbox';
import { PANEL, TOOLS } from '../../selectors/panel';

export const PROXY = 'http://proxy.example.com:3128';

/** Drives the proxy panel as a user does. */
export class ProxyPanel {
  readonly address: Locator;
  readonly entries: Locator;
  readonly errors: Locator;
  readonly warnings: Locator;
  readonly command: Locator;

  constructor(private readonly page: Page) {
    this.address = page.getByTestId(PANEL.httpAddress);
    this.entries = page.getByTestId(PANEL.entry);
    this.errors = this.findings('error');
    this.warnings = this.findings('warning');
    this.command = page.getByTestId(TOOLS.command);
  }

  private findings(severity: string): Locator {
    return this.page.getByTestId(PANEL.panel).locator(`[data-testid=${ PANEL.finding }][data-severity=${ severity }]`);
  }

  async configure(address = PROXY): Promise<void> {
    await this.address.fill(address);
    await this.page.getByTestId(PANEL.nodeRange).fill('192.168.10.0/24');
    await this.page.keyboard.press('Enter');
  }

  async addEntry(text: string): Promise<void> {
    await this.page.getByTestId(PANEL.newEntry).pressSequentially(text);
    await this.page.keyboard.press('Enter');
  }

  async openTool(name: string): Promise<void> {
    await this.page.getByTestId(TOOLS.tools).getByRole('button', { name, exact: true }).first().click();
  }

  async paste(target: Locator, text: string): Promise<void> {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await target.focus();
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  async copyCommand(): Promise<string> {
    await this.page.getByTestId(TOOLS.copyCommand).getByRole('button').click();
    await this.page.getByTestId(TOOLS.copyCommand).getByText('Copied').waitFor({ state: 'attached' });

    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** The variables of each write of a provisioning cluster, in order. */
export function savedVariables(sandbox: Sandbox): unknown[] {
  return sandbox.requests
    .filter(({ method, path }) => ['POST', 'PUT'].includes(method) && path.includes('provisioning.cattle.io.cluster'))
    .map(({ body }) => (body as { spec: { agentEnvVars?: unknown } }).spec.agentEnvVars);
}
