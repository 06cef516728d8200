import { expect as base, test, type Locator } from '@playwright/test'

/** Matchers that cannot pass before their element is there, unless they are given a list. */
const NEEDS_ELEMENT = /^to(Be(Visible|Focused|Enabled|Disabled|Checked)|(Contain|Have)Text|HaveValue)$/

const isLocator = (subject: unknown): subject is Locator => typeof Object(subject).waitFor === 'function'

/**
 * Playwright's `expect`, which first waits for its element. A matcher would describe the whole page at each look that
 * finds nothing, and that costs five times as much as the look.
 */
export const expect = new Proxy(base, {
  apply(_, __, [subject, message]: [unknown, string?]) {
    const matchers = base(subject, message)
    if (!isLocator(subject)) return matchers
    return new Proxy(matchers, {
      get(_, name: string) {
        const matcher = Reflect.get(matchers, name)
        if (!NEEDS_ELEMENT.test(name)) return matcher
        // The box makes a failure point at the test's own line.
        return (...given: unknown[]) =>
          test.step(
            message ?? name,
            async () => {
              const { timeout } = Object(given.at(-1))
              if (!Array.isArray(given[0])) await subject.first().waitFor({ state: 'attached', timeout })
              await matcher(...given)
            },
            { box: true },
          )
      },
    })
  },
})
