import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Page } from '@playwright/test'
import type Axe from 'axe-core'
import { expect } from './expect'

export const DESKTOP = { width: 1440, height: 900 }
export const PHONE = { width: 390, height: 800 }

/** The slowest rules, and the only ones that the theme bears on. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

/** What a narrow screen can break, by hiding a label or making a box scroll. */
const WIDTH_RULES = ['button-name', 'link-name', 'label', 'select-name', 'scrollable-region-focusable']

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js')

/** With neither, every rule that axe runs by default. */
interface Rules {
  only?: string[]
  except?: string[]
}

/** The serious faults on the page as it is, outside the parts that `skipped` selects. */
export async function findings(page: Page, skipped = '[aria-label=Sidebar]', rules: Rules = {}): Promise<string[]> {
  // Loading axe takes as long as a run, and a page keeps it.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'))
  return page.evaluate(runAxe, { skipped, ...rules })
}

/** Runs in the page, and gives only the faults, since axe's whole report is slow to send. */
async function runAxe({ skipped, only, except = [] }: Rules & { skipped: string }): Promise<string[]> {
  const axe: typeof Axe & { _audit: { rules: Axe.Rule[] } } = Object(window).axe
  // A fault has the impact of its rule, so the milder rules need not run.
  const mild = axe._audit.rules.filter(({ impact }) => impact === 'minor' || impact === 'moderate').map(({ id }) => id)
  const { violations } = await axe.run(skipped ? { exclude: [skipped] } : document, {
    runOnly: only,
    rules: Object.fromEntries([...mild, ...except].map((id) => [id, { enabled: false }])),
    resultTypes: ['violations'],
    selectors: false,
  })
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  )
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
  expect.soft(await findings(page, skipped, { only: COLOUR_RULES }), `${name}, dark`).toEqual([])
  await page.emulateMedia({ colorScheme: 'light' })
  expect.soft(await findings(page, skipped), `${name}, light`).toEqual([])

  await page.setViewportSize(PHONE)
  const onPhone = whole ? { except: COLOUR_RULES } : { only: WIDTH_RULES }
  expect.soft(await findings(page, skipped, onPhone), `${name}, on a phone`).toEqual([])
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
