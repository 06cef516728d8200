import type { ReactNode } from 'react'

const NAMES = new Intl.DisplayNames('en', { type: 'language' })

/** A locale's English name, such as `German`. A tag that Intl refuses, such as `zh-yue`, is its own name. */
export function localeName(locale: string): string {
  try {
    return NAMES.of(locale) ?? locale
  } catch {
    return locale
  }
}

/** A locale's name in a page that the server renders. Browsers know fewer names than Node.js, and spell some otherwise. */
export function LocaleName({ locale }: { locale: string }): ReactNode {
  return <span suppressHydrationWarning>{localeName(locale)}</span>
}
