import { z } from 'zod'
import { toContent, type Content, type LocaleContent } from '@/lib/content/documents/content'
import { textSchema } from '@/lib/platform/schemas'
import { NO_CONTENT } from './compare-content'
import { cutNear } from './cut-near'
import { MERGE_ALLOWANCE, mergeText, type Allowance } from './merge-text'
import type { Part } from './merge-words'
import { settleOverlaps } from './settle-overlaps'

/** About how many characters an overlap shows on either side. */
const CONTEXT = 80

/** With more overlaps than this, a locale's extra fields are one. */
const MOST_FIELD_OVERLAPS = 50

export const overlapSchema = z
  .object({
    field: z.enum(['path', 'byline', 'leadImage', 'locale', 'title', 'summary', 'body', 'fields']),
    locale: z.string().nullable(),
    key: z.array(z.string()).describe('For fields: the keys that lead to the value'),
    format: z
      .enum(['text', 'json'])
      .describe('How the sides, and a choice’s own text, are written. In json, an empty text leaves the value out'),
    offset: z.int().describe('Where it starts in the merged text, in UTF-16 units, while each overlap has our side'),
    before: z.string().describe('The words that lead up to it'),
    after: z.string(),
    base: z.string().describe('The passage as both sides found it'),
    ours: z.string().describe('As the version that is being merged has it'),
    theirs: z.string().describe('As the change that is being brought in has it'),
  })
  .meta({ id: 'Overlap' })

export type Overlap = z.output<typeof overlapSchema>

export const choiceSchema = z.union([z.enum(['ours', 'theirs']), z.strictObject({ text: textSchema })])

export type Choice = z.output<typeof choiceSchema>

export interface Merged {
  /** It has our side of each overlap that no choice settles. */
  content: Content
  /** All of them, settled or not, in the order that `choices` follows. */
  overlaps: Overlap[]
}

type Trio<Value> = [base: Value, ours: Value, theirs: Value]
type Place = Pick<Overlap, 'field' | 'locale'> & { key?: string[] }

/** What the parts of one merge share. */
interface Work {
  overlaps: Overlap[]
  allowance: Allowance
}

/** Brings the change from `base` to `theirs` into `ours`. Without a base, the two have nothing in common. */
export function mergeContent(
  sides: { base: Content | null; ours: Content; theirs: Content },
  choices: Choice[] = [],
): Merged {
  const all = [sides.base ?? NO_CONTENT, sides.ours, sides.theirs].map(toContent) as Trio<Content>
  const work: Work = { overlaps: [], allowance: { left: MERGE_ALLOWANCE } }
  const shared = (field: 'path' | 'byline' | 'leadImage'): Trio<string> => pick(all, (each) => each[field] ?? '')
  const content = toContent({
    path: mergeWhole(work, { field: 'path', locale: null }, shared('path')),
    byline: mergeProse(work, { field: 'byline', locale: null }, shared('byline')),
    leadImage: mergeWhole(work, { field: 'leadImage', locale: null }, shared('leadImage')),
    locales: mergeLocales(
      work,
      pick(all, ({ locales }) => locales),
    ),
  })
  const { overlaps } = work
  return { content: choices.length > 0 ? settleOverlaps({ content, overlaps }, choices) : content, overlaps }
}

/** Whether a merge brought nothing into `ours`, which then has all of the change already. */
export function bringsNothing({ content, overlaps }: Merged, ours: Content): boolean {
  return overlaps.length === 0 && isSame(content, toContent(ours))
}

function mergeLocales(work: Work, all: Trio<Content['locales']>): Content['locales'] {
  const [base, ours, theirs] = all
  // If each side removed what the other kept, no locale would be left. That is for a person to settle.
  const leavesNone = Object.keys({ ...ours, ...theirs }).every((tag) => base[tag] && !(ours[tag] && theirs[tag]))
  const entries = Object.keys({ ...ours, ...theirs }).flatMap((locale) => {
    const texts = pick(all, (each) => own(each, locale) as LocaleContent | undefined)
    const place = { field: 'locale', locale } as const
    const merged =
      texts[1] && texts[2]
        ? mergeLocale(work, locale, texts)
        : leavesNone
          ? addOverlap(work, place, texts)
          : mergeWhole(work, place, texts)
    return merged ? [[locale, merged] as const] : []
  })
  return Object.fromEntries(entries)
}

function mergeLocale(work: Work, locale: string, all: Trio<LocaleContent | undefined>): LocaleContent {
  const prose = (field: 'title' | 'summary' | 'body'): string =>
    mergeProse(
      work,
      { field, locale },
      pick(all, (each) => each?.[field] ?? ''),
    )
  const texts = { title: prose('title'), summary: prose('summary'), body: prose('body') }

  const [place, fields] = [{ field: 'fields', locale } as const, pick(all, (each) => each?.fields ?? {})]
  const earlier = work.overlaps.length
  const merged = mergeFields(work, place, fields) as LocaleContent['fields']
  if (work.overlaps.length - earlier <= MOST_FIELD_OVERLAPS) return { ...texts, fields: merged }
  work.overlaps.length = earlier
  return { ...texts, fields: addOverlap(work, place, fields) }
}

/** Objects are merged key by key. Any other value, a list too, is taken whole. */
function mergeFields(work: Work, place: Place, all: Trio<unknown>): unknown {
  const [base = {}, ours, theirs] = all
  if (!isObject(base) || !isObject(ours) || !isObject(theirs)) return mergeWhole(work, place, all)
  const entries = Object.keys({ ...ours, ...theirs }).map((name) => {
    const inner = { ...place, key: [...(place.key ?? []), name] }
    return [
      name,
      mergeFields(
        work,
        inner,
        pick([base, ours, theirs], (each) => own(each, name)),
      ),
    ] as const
  })
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

function mergeWhole<Value>(work: Work, place: Place, all: Trio<Value>): Value {
  const [base, ours, theirs] = all
  if (isSame(base, theirs) || isSame(ours, theirs)) return ours
  return isSame(base, ours) ? theirs : addOverlap(work, place, all)
}

/** Records that the two differ on a whole value, and gives ours. */
function addOverlap<Value>({ overlaps }: Work, place: Place, all: Trio<Value>): Value {
  const isText = typeof all[1] === 'string' && typeof all[2] === 'string'
  const [base, ours, theirs] = pick(all, (value) =>
    isText && typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? ''),
  )
  const format = isText ? 'text' : 'json'
  overlaps.push({ key: [], ...place, format, offset: 0, before: '', after: '', base, ours, theirs })
  return all[1]
}

function mergeProse({ overlaps, allowance }: Work, place: Place, [base, ours, theirs]: Trio<string>): string {
  const parts = mergeText({ base, ours, theirs }, allowance)
  const ourSide = (part: Part): string => (typeof part === 'string' ? part : part.ours)
  const text = parts.map(ourSide).join('')
  let offset = 0
  for (const part of parts) {
    const end = offset + ourSide(part).length
    if (typeof part !== 'string')
      overlaps.push({ key: [], ...place, format: 'text', offset, ...around(text, offset, end), ...part })
    offset = end
  }
  return text
}

/** The rest of an overlap's own line or, where that has no more, the line next to it. */
function around(text: string, start: number, end: number): Pick<Overlap, 'before' | 'after'> {
  const [from, to] = [cutNear(text, start - CONTEXT), cutNear(text, end + CONTEXT)]
  const [before, after] = [text.slice(from, start), text.slice(end, to)]
  const lineStart = before.trimEnd().lastIndexOf('\n') + 1
  const lineEnd = after.indexOf('\n', after.length - after.trimStart().length)
  return {
    before: lineStart > 0 || from === 0 ? before.slice(lineStart) : `…${before}`,
    after: lineEnd >= 0 ? after.slice(0, lineEnd) : to === text.length ? after : `${after.trimEnd()}…`,
  }
}

function pick<From, To>(all: Trio<From>, part: (each: From) => To): Trio<To> {
  return all.map(part) as Trio<To>
}

function own(object: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Compares JSON values, whatever the order of their keys. */
function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => isSame(each, b[at]))
  if (!isObject(a) || !isObject(b)) return a === b
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], own(b, key)))
}
