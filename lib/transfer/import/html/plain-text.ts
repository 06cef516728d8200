import { cleanHtml } from './clean-html'
import { parseHtml } from './parse-html'
import { textIn } from './tree'

/** The words that some HTML shows, on one line. */
export function plainText(html: string): string {
  return oneLine(/[<&]/.test(html) ? cleanHtml(parseHtml(html), { notes: new Set() }).map(textIn).join('') : html)
}

export function oneLine(text: string): string {
  return text
    .replace(/[ \p{Cc}\u2028\u2029]+/gu, ' ')
    .trim()
    .toWellFormed()
}
