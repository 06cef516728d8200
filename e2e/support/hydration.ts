import { expect, type BrowserContext } from '@playwright/test'

/** React's errors for a render that differs from the server's, or that it had to start again in the browser. */
const HYDRATION_ERROR = /Minified React error #(418|421|422|423|424|425)\b/

/** Gives a check that every page of the browser has repeated the server's render since the last check. */
export function watchHydration(context: BrowserContext): () => void {
  const errors: string[] = []
  context.on('weberror', (event) => {
    const { message } = event.error()
    if (HYDRATION_ERROR.test(message)) errors.push(`${event.page()?.url()}: ${message}`)
  })
  return () => expect(errors.splice(0)).toEqual([])
}
