import { diff3Merge } from 'node-diff3'
import { z } from 'zod'
import { toContent, type Content } from '@/lib/content/documents/content'
import { textSchema } from '@/lib/platform/schemas'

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

/** Brings the change from `base` to `theirs` into `ours`. Without a base, the two have nothing in common. */
export function mergeContent(
  sides: { base: Content | null; ours: Content; theirs: Content },
  choices: Choice[] = [],
): Merged {
  const { base, ours, theirs } = sides
  const overlaps: Overlap[] = []
  const split = (text: string): string[] =>
    Array.from(new Intl.Segmenter('en', { granularity: 'word' }).segment(text), (each) => each.segment)
  function merge(field: Overlap['field'], locale: string | null, was = '', our = '', their = ''): string {
    const parts = diff3Merge(split(our), split(was), split(their)).map(({ ok, conflict }) => {
      if (!conflict) return ok?.join('')
      const overlap = {
        field,
        locale,
        key: [],
        format: 'text' as const,
        offset: 0,
        before: '',
        after: '',
        base: conflict.o.join(''),
        ours: conflict.a.join(''),
        theirs: conflict.b.join(''),
      }
      const choice = choices[overlaps.push(overlap) - 1] ?? 'ours'
      return typeof choice === 'string' ? overlap[choice] : choice.text
    })
    return parts.join('')
  }
  const locales = Object.entries(ours.locales).map(([tag, text]) => {
    const [was, their] = [base?.locales[tag], theirs.locales[tag] ?? base?.locales[tag]]
    return [
      tag,
      {
        ...text,
        title: merge('title', tag, was?.title, text.title, their?.title),
        body: merge('body', tag, was?.body, text.body, their?.body),
      },
    ] as const
  })
  return { content: toContent({ ...ours, locales: Object.fromEntries(locales) }), overlaps }
}
