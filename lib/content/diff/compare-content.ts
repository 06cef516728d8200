import type { Content, LocaleContent } from '@/lib/content/documents/content'
import { diffText, type DiffPiece } from './diff-text'

/** The time allowed for a whole comparison, however many locales it has. */
const BUDGET_MS = 400

/** The fields that are shown whole, since a word-level diff of an address means nothing. */
const WHOLE = ['Path', 'Lead image']

export const NO_CONTENT: Content = { path: '', byline: null, leadImage: null, locales: {} }

interface FieldChange {
  label: string
  pieces: DiffPiece[]
}

interface ChangeGroup {
  /** Null for what every locale shares. */
  locale: string | null
  presence: 'added' | 'removed' | 'kept'
  fields: FieldChange[]
}

type Texts = Record<string, string | null | undefined>

/** The differences between two versions, by locale and field. Unchanged fields are left out. */
export function compareContent(before: Content, after: Content): ChangeGroup[] {
  const deadline = performance.now() + BUDGET_MS
  const compare = (old: Texts, next: Texts): FieldChange[] =>
    Object.keys(next)
      .filter((label) => (old[label] ?? '') !== (next[label] ?? ''))
      .map((label) => ({
        label,
        pieces: diffText(old[label] ?? '', next[label] ?? '', WHOLE.includes(label) ? 0 : deadline),
      }))

  const shared: ChangeGroup = {
    locale: null,
    presence: 'kept',
    fields: compare(sharedTexts(before), sharedTexts(after)),
  }
  const locales = Object.keys({ ...before.locales, ...after.locales }).map((locale): ChangeGroup => {
    const [old, next] = [before.locales[locale], after.locales[locale]]
    const presence = old && next ? 'kept' : next ? 'added' : 'removed'
    return { locale, presence, fields: compare(localeTexts(old), localeTexts(next)) }
  })
  return [shared, ...locales].filter(({ presence, fields }) => presence !== 'kept' || fields.length > 0)
}

function sharedTexts({ path, byline, leadImage }: Content): Texts {
  return { Path: path, Byline: byline, 'Lead image': leadImage }
}

function localeTexts(content: LocaleContent | undefined): Texts {
  const fields = content && Object.keys(content.fields).length > 0 ? JSON.stringify(content.fields, null, 2) : ''
  return { Title: content?.title, Summary: content?.summary, Body: content?.body, 'Extra fields': fields }
}
