import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

export const DESKTOP = { width: 1440, height: 900 }
export const PHONE = { width: 390, height: 800 }

/** The slowest rules, and the only ones that the theme bears on. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

/** What a narrow screen can break, by hiding a label or making a box scroll. */
const WIDTH_RULES = ['button-name', 'link-name', 'label', 'select-name', 'scrollable-region-focusable']

const SERIOUS = ['serious', 'critical']

type Rules = (axe: AxeBuilder) => AxeBuilder

/** `region` is slow, and never serious. */
const everyRule: Rules = (axe) => axe.disableRules('region')
const onlyColour: Rules = (axe) => axe.withRules(COLOUR_RULES)
const butColour: Rules = (axe) => axe.disableRules(['region', ...COLOUR_RULES])
const onlyWidth: Rules = (axe) => axe.withRules(WIDTH_RULES)

/** The serious faults on the page as it is, outside the parts that `skipped` selects. */
export async function findings(page: Page, skipped = '[aria-label=Sidebar]', rules = everyRule): Promise<string[]> {
  // Loading axe takes as long as a run, and a page keeps it.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined
  // The legacy mode spares a second page for each run, and differs only for frames, of which there are none.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] })
  const { violations } = await rules(skipped ? axe.exclude(skipped) : axe).analyze()
  return violations
    .filter(({ impact }) => SERIOUS.includes(impact!))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
}

/**
 * Checks the page in both themes and at both widths, and goes on whatever it finds. Unless `whole` is set, it leaves
 * out the sidebar and whatever is behind a dialog, which other checks have seen.
 */
export async function checkAccess(page: Page, name: string, { whole = false } = {}): Promise<void> {
  await expect(page.locator('[aria-busy=true], [role=status][aria-label=Loading]')).toHaveCount(0)
  const skipped = whole ? '' : '[aria-label=Sidebar], body:has([role=dialog]) main'
  const size = page.viewportSize()!
  await page.setViewportSize(DESKTOP)
  await page.emulateMedia({ colorScheme: 'dark' })
  expect.soft(await findings(page, skipped, onlyColour), `${name}, dark`).toEqual([])
  await page.emulateMedia({ colorScheme: 'light' })
  expect.soft(await findings(page, skipped), `${name}, light`).toEqual([])

  await page.setViewportSize(PHONE)
  expect.soft(await findings(page, skipped, whole ? butColour : onlyWidth), `${name}, on a phone`).toEqual([])
  expect.soft(await overflowOf(page), `${name} scrolls sideways`).toBe(0)
  await page.setViewportSize(size)
}

/** By how many pixels the page or a dialog is too wide. */
export function overflowOf(page: Page): Promise<number> {
  return page.evaluate(() => {
    const boxes = [document.documentElement, ...document.querySelectorAll('[role=dialog]')]
    return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth))
  })
}

/** Checks the open dialog, and closes it. */
export async function checkDialog(page: Page, name: string): Promise<void> {
  await expect(page.getByRole('dialog')).toBeVisible()
  await checkAccess(page, name)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toBeHidden()
}
