import type { Locator, Page } from '@playwright/test';
import type { Verdict } from '../../../pkg/core/status/assess/types';
import { STATUS_TAB, status } from '../../selectors/status';
import { expect, test as base } from '../fixtures';
import type { Dashboard } from '../fixtures/dashboard';

/** Finds the way around the status on cluster detail. */
class StatusTab {
  constructor(private readonly page: Page, private readonly dashboard: Dashboard) {}

  part(name: keyof typeof status, within: Page | Locator = this.page): Locator {
    return within.getByTestId(status[name]);
  }

  async open(cluster: string, verdict?: Verdict): Promise<void> {
    await this.dashboard.openDetail(cluster, STATUS_TAB);
    if (verdict) {
      await this.expectVerdict(verdict);
    }
  }

  /** Waits for this verdict, given after every source has answered. */
  async expectVerdict(verdict: Verdict, timeout?: number): Promise<void> {
    await expect(this.part('verdict').and(this.page.locator('[data-loading=false]'))).toHaveAttribute('data-verdict', verdict, { timeout });
  }

  /** The leading diagnosis, whose next step must be visible without scrolling. */
  async expectOnFirstScreen(code: string): Promise<Locator> {
    const banner = this.part('verdict');

    await expect(this.part('diagnosis', banner)).toHaveAttribute('data-code', code);
    await expect(this.part('nextStep', banner)).toBeInViewport({ ratio: 1 });
    expect(await this.page.locator('main').evaluate(({ scrollTop }) => scrollTop)).toBe(0);

    return banner;
  }

  /** A name that ends in `*` matches its start. */
  row(name: string, side?: 'downstream' | 'local'): Locator {
    const byName = name.endsWith('*') ? `[data-name^="${ name.slice(0, -1) }"]` : `[data-name="${ name }"]`;

    return this.part('row').and(this.page.locator(side ? `${ byName }[data-side=${ side }]` : byName));
  }

  /** Opens a row, and returns what it opened to. */
  async detailOf(row: Locator): Promise<Locator> {
    await this.part('rowToggle', row).click();

    return row.locator('+ tr');
  }

  named(part: 'container' | 'variable', name: string, within: Locator): Locator {
    return this.part(part, within).and(this.page.locator(`[data-name="${ name }"]`));
  }

  async filter(table: 'nodes' | 'workloads' | 'server', value: string): Promise<void> {
    await this.part('stateFilter', this.part(table)).selectOption(value);
  }
}

export const test = base.extend<{ tab: StatusTab }>({
  tab: ({ page, dashboard }, use) => use(new StatusTab(page, dashboard)),
});

export { expect };
