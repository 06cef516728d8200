import { localeName } from '@/components/diff/locale-name'
import type { LocaleUsage } from '@/lib/editing/workspaces/list-locale-usage'
import { plural } from '@/lib/platform/words'

/** What follows from a change of locales, a paragraph each. Adding one has no consequence. */
export function localeConsequences(before: string[], after: string[], usage: LocaleUsage[]): string[] {
  const usageOf = (id: string): LocaleUsage =>
    usage.find((each) => each.id === id) ?? { id, documents: 0, livePages: 0 }
  const newDefault = after.slice(0, 1).filter((tag) => tag !== before[0])
  const removed = before.filter((tag) => !after.includes(tag))
  return [...newDefault.map(usageOf).map(becomesDefault), ...removed.map(usageOf).map(isRemoved)]
}

function becomesDefault({ id, livePages }: LocaleUsage): string {
  const name = localeName(id)
  const readers =
    livePages === 0
      ? 'No live page has it yet.'
      : `Readers who ask for no language get ${plural(livePages, 'live page')} in ${name} at once.`
  return `${name} becomes the default. ${readers} New documents start in it, and lists show a document’s ${name} title from its next save.`
}

function isRemoved({ id, documents, livePages }: LocaleUsage): string {
  const kept = documents > 0 ? ` Its text stays in ${plural(documents, 'document')}.` : ''
  const served = livePages > 0 ? ` Readers can still open it on ${plural(livePages, 'live page')}.` : ''
  return `${localeName(id)} can no longer be added to a document. Nothing is deleted.${kept}${served}`
}
