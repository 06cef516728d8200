import type { Context } from '@/lib/identity/access/context'
import { Refusal } from '@/lib/platform/refusal'
import type { Content } from './content'

/** The workspace's default locale, or else the first that the document has. */
export function firstLocale({ workspace }: Context, { locales }: Content): string {
  return [...workspace.locales, ...Object.keys(locales)].find((tag) => Object.hasOwn(locales, tag)) ?? ''
}

/** A document may keep a locale that its workspace has dropped since, but not gain one. */
export function requireKnownLocales({ workspace }: Context, content: Content, kept: string[] = []): void {
  const unknown = Object.keys(content.locales).find((locale) => ![...workspace.locales, ...kept].includes(locale))
  if (unknown === undefined) return
  const known = workspace.locales.join(', ')
  throw new Refusal('VALIDATION', `This workspace has no locale "${unknown}". Use ${known}, or add it in Settings.`)
}
