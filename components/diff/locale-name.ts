const NAMES = new Intl.DisplayNames('en', { type: 'language' })

/** `German`. A tag that Intl refuses, such as `zh-yue`, is its own name. */
export function localeName(locale: string): string {
  try {
    return NAMES.of(locale) ?? locale
  } catch {
    return locale
  }
}
