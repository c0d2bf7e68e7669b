import { PANEL, TOOLS } from '../../../test/selectors/panel';

type Element = Cypress.Chainable<JQuery<HTMLElement>>;

const findings = (severity: string): string => `[data-testid="${ PANEL.panel }"] [data-testid="${ PANEL.finding }"][data-severity="${ severity }"]`;

export class ProxyPanelPo {
  setAddress(address: string): void {
    cy.getId(PANEL.httpAddress).type(address).blur();
  }

  errors(): Element {
    return cy.get(findings('error'));
  }

  applyFix(errorText: string): void {
    cy.contains(findings('error'), errorText).find(`[data-testid="${ PANEL.fix }"]`).first().click();
  }

  setNodeNetwork(range: string): void {
    cy.getId(PANEL.nodeRange).type(range).blur();
  }

  command(): Element {
    return cy.getId(TOOLS.command);
  }

  revealCommand(): void {
    cy.getId(TOOLS.revealCommand).find('[role="checkbox"]').click();
  }

  /** Clicks a button or a checkbox of the command preview. */
  choose(label: string): void {
    cy.getId(TOOLS.tools).contains('button, label', label).click();
  }
}
