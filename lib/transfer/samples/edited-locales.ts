import type { Content } from '@/lib/content/documents/content'

/** A sample's locales, with each key of `edit` in a body replaced by its value. */
export function editedLocales({ locales }: Content, edit: Record<string, string>): Content['locales'] {
  const edited = (body: string): string =>
    Object.entries(edit).reduce((text, [from, to]) => text.replace(from, to), body)
  return Object.fromEntries(Object.entries(locales).map(([tag, text]) => [tag, { ...text, body: edited(text.body) }]))
}
