import { expect, type BrowserContext } from '@playwright/test'

const MARK = 'Policy violation:'

/** Gives a check that no page of the browser has broken its content security policy since the last check. */
export async function watchPolicy(context: BrowserContext): Promise<() => void> {
  const violations: string[] = []
  context.on('console', (message) => {
    if (message.text().startsWith(MARK)) violations.push(message.text())
  })
  // The browser's own message leaves out an eval whose error was caught.
  await context.addInitScript((mark) => {
    addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sourceFile, documentURI }) =>
      console.debug(mark, effectiveDirective, blockedURI, sourceFile, documentURI),
    )
  }, MARK)
  return () => expect(violations.splice(0)).toEqual([])
}
